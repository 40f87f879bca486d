"""The parts of `scrape genius`: list the artists' songs, then fetch their pages."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

import pyarrow as pa

from ...common.batch.http.client import ServiceClient
from ...common.batch.http.services import Genius
from ...common.batch.http.transport import RequestError
from ...common.batch.job.job import Context, Counts, Json
from ...common.batch.tables.batches import REJECTS, load_table, save_rows, save_table
from ...common.errors import InputError, NotFoundError, RunError
from .genius_api import Song, UnknownArtist, find_artist, songs_of, tidy
from .genius_page import INSTRUMENTAL, UNTRANSCRIBED, read_page
from .specs import GeniusSpec

_SONGS_PER_PART = 25
OTHER_ARTIST, NOT_A_SONG, UNRELEASED = "another artist's song", "not a song", "unreleased"
_CATALOG = pa.schema(
    dict.fromkeys(["id", "artist", "title"], "string")
    | {"year": "int64"}
    | dict.fromkeys(["url", "outcome", "lyrics"], "string")
)


def _client(spec: GeniusSpec, context: Context) -> ServiceClient:
    genius = Genius.read()
    if not genius.secret:
        raise NotFoundError("Genius needs your client access token in VERSEMILL_GENIUS_TOKEN")
    return ServiceClient(genius, context, spec.refresh)


def list_songs(spec: GeniusSpec, part: Json, context: Context) -> Counts:
    listed, count = _listing(spec, _client(spec, context)), 0
    while songs := list(islice(listed, _SONGS_PER_PART)):
        name = f"{count:08}.arrow"
        save_table(pa.Table.from_pylist(songs, _CATALOG), context.file(name))
        context.hand_on({"part": context.key, "file": name, "rows": len(songs)})
        count += len(songs)
    return Counts(count)


def _listing(spec: GeniusSpec, client: ServiceClient) -> Iterator[Json]:
    """A row per entry. One with no `outcome` yet has a page to fetch."""
    done: set[int] = set()
    listed: set[int] = set()
    unknown = []
    for given in spec.artist:
        try:
            if (artist := find_artist(client, given)) not in done:
                yield from _songs(spec, client, artist, listed)
                done.add(artist)
        except UnknownArtist as failure:
            unknown.append({"artist": given, "outcome": str(failure)})
        except RequestError as failure:
            # Going on would leave songs out, with no row to show for them.
            raise RunError(f"cannot list the songs of {given}: {failure}") from None
    if not done:
        raise InputError(unknown[0]["outcome"])
    yield from unknown


def _songs(
    spec: GeniusSpec, client: ServiceClient, artist: int, listed: set[int]
) -> Iterator[Json]:
    """`listed` collects the songs' ids, so that a joint song goes to its first artist only."""
    left = spec.max_songs
    for song in songs_of(client, artist, by_popularity=left is not None):
        if isinstance(song, str):
            yield {"title": song, "outcome": "Genius's entry cannot be read"}
            continue
        credit = next((one for one in song.main_artists if one.id == artist), None)
        outcome = _known_outcome(song) if credit else OTHER_ARTIST
        if song.id not in listed:
            yield {
                "id": str(song.id),
                "artist": tidy((credit or song.primary_artist).name),
                "title": tidy(song.title),
                "year": (song.release_date_components or {}).get("year"),
                "url": song.url,
                "outcome": outcome,
            }
        if credit:
            listed.add(song.id)
        if left and outcome in (None, INSTRUMENTAL, UNTRANSCRIBED) and (left := left - 1) == 0:
            return


def _known_outcome(song: Song) -> str | None:
    if not song.is_song:
        return NOT_A_SONG
    if song.instrumental:
        return INSTRUMENTAL
    if song.lyrics_state in (None, "complete"):
        return None
    return UNRELEASED if song.lyrics_state == UNRELEASED else UNTRANSCRIBED


def fetch_songs(spec: GeniusSpec, piece: Json, context: Context) -> Counts:
    client = _client(spec, context)
    songs = load_table(context, piece["part"], piece["file"]).to_pylist()
    pages: list[Json | RequestError] = client.each(
        songs, lambda song: {} if song["outcome"] else client.page(song["url"], read_page)
    )
    rows, rejects = [], []
    for song, page in zip(songs, pages, strict=True):
        song |= {"outcome": str(page)} if isinstance(page, RequestError) else page
        if song["lyrics"] or song["outcome"] in (INSTRUMENTAL, UNTRANSCRIBED):
            rows.append(song)
        else:
            text = " - ".join(filter(None, [song["artist"], song["title"]]))
            rejects.append(
                {"file": song["url"], "id": song["id"], "reason": song["outcome"], "text": text}
            )
    counts = save_rows(
        context, pa.Table.from_pylist(rows, _CATALOG), pa.Table.from_pylist(rejects, REJECTS)
    )
    reasons = Counter(reject["reason"] for reject in rejects)
    left_out = {reason: reasons[reason] for reason in (OTHER_ARTIST, NOT_A_SONG, UNRELEASED)}
    outcomes = Counter(row["outcome"] for row in rows) + Counter(left_out)
    return counts._replace(facts={"outcomes": outcomes, "left_out": sum(left_out.values())})
