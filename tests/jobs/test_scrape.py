import shutil

import pandas as pd
import pytest

from harness import ROOT, versemill
from services import ARTIST, OTHER, TOKEN, page
from versemill import Client, InputError, RunError
from versemill.common.batch.http.transport import RequestError, Response, TransientError
from versemill.jobs.scrape.genius_page import read_page

HEADER = """<div data-exclude-from-selection="true"><span>3 Contributors</span>Español
    <h2>Song Lyrics</h2></div>"""
ADVERT = '<div data-exclude-from-selection="true"><div>You might also like</div>Other Song</div>'
CHALLENGE = (403, "<html>Just a moment…</html>", {"cf-mitigated": "challenge"})


def read(html, headers=None):
    return read_page(
        Response(200, {"Content-Length": "1"} if headers is None else headers, html.encode())
    )


def placeholder(text):
    return (
        f'<div class="Lyrics__Container-x"><p class="LyricsPlaceholder__Message-y">{text}</p></div>'
    )


@pytest.mark.parametrize(
    "html",
    [
        page(f"{HEADER}One line<br>Two lines<br><br>Three lines"),
        page(
            '<div class="LyricsHeader__Title-a">Song</div>One line<br>Two lines<br><br>Three lines'
        ),
        page("One line", "", "Two lines<br>", "Three lines"),
        page("One line<br>Two lines", "[Verse 2]<br>Three lines"),
        page(
            "<b>[</b>Verse 1<b>]</b><br>O<i>ne</i> <a><span>line<br>Two</span></a> lines"
            "<br><br>Three lines"
        ),
        page(f"One line<br>{ADVERT}Two lines<br><br>{ADVERT}<!-- note -->Three lines"),
        page("\n  One\n  line<br>\n  Two&nbsp;lines <br>\n <br>\n  Three lines\n"),
        '<div class="lyrics"><p>One line<br>\nTwo lines<br>\n<br>\nThree lines</p></div>',
    ],
)
def test_pages_give_their_lines_and_stanzas(html):
    assert read(html) == {"outcome": "lyrics", "lyrics": "One line\nTwo lines\n\nThree lines"}


@pytest.mark.parametrize(
    ("html", "outcome"),
    [
        (placeholder("This song is an instrumental"), "instrumental"),
        (page("[Instrumental]"), "instrumental"),
        (placeholder("Lyrics for this song have yet to be transcribed"), "untranscribed"),
        (page("[?]"), "untranscribed"),
    ],
)
def test_pages_without_lyrics(html, outcome):
    assert read(html) == {"outcome": outcome, "lyrics": None}


def test_strange_and_cut_pages_are_no_outcome():
    with pytest.raises(RequestError, match="unrecognised page"):
        read("<html>Our instrumental playlist</html>")
    with pytest.raises(TransientError, match="cut off"):
        read(page("One line<br>Two")[:-25], headers={})


def genius(*artists, **settings):
    return Client().submit("scrape genius", artist=artists, **settings)


def test_every_entry_gets_its_outcome(services, tmp_path):
    for number in range(45):
        services.add_song(f"Song {number}")
    services.add_song("Interview with a Lamp\u200b", release_date_components={"year": 2020})
    services.add_song("Quiet", instrumental=True)
    services.add_song("Later", html=placeholder("These have yet to be transcribed"))
    services.add_song("Record Tracklist and Album Artwork")
    services.add_song("Guest", primary_artist=OTHER)
    services.add_song("Soon", lyrics_state="unreleased")
    services.add_song("Elsewhere", url="file:///a-lyrics")
    out = tmp_path / "catalog.csv"
    done = versemill("scrape", "genius", "--artist", "tin orchard", 1, "Nobody", "-o", out)
    assert "permission" in done.stderr
    assert "53 rows in, 48 written, 5 rejected" in done.stdout
    catalog, rejects = pd.read_csv(out), pd.read_csv(tmp_path / "catalog.rejected.csv")
    assert list(catalog.outcome) == ["lyrics"] * 46 + ["instrumental", "untranscribed"]
    assert list(catalog.loc[45, ["artist", "title", "year"]]) == [
        "Tin Orchard",
        "Interview with a Lamp",
        2020,
    ]
    assert list(rejects.reason[:3]) == ["not a song", "another artist's song", "unreleased"]
    assert "another site" in rejects.reason[3] and "named Nobody" in rejects.reason[4]
    pages = [request for request in services.requests if request.path.endswith("-lyrics")]
    assert len(pages) == 47 and not any("Authorization" in one.headers for one in pages)
    assert Client().submit("score", catalog=out).result().words[0] == 6


def test_a_rerun_lists_the_songs_anew_but_fetches_only_new_pages(services):
    first = services.add_song("First")
    genius("Tin Orchard").wait()
    second = services.add_song("Second")
    assert len(genius("Tin Orchard").result()) == 2
    assert services.asked() == {"/search": 1, "/artists/1/songs": 2, first: 1, second: 1}


def test_max_songs_counts_only_the_artists_own(services):
    for number in range(60):
        services.add_song(f"Song {number}", **({"primary_artist": OTHER} if number < 10 else {}))
    assert list(genius(1, max_songs=2).result().title) == ["Song 10", "Song 11"]
    assert services.asked()["/artists/1/songs"] == 1


def test_a_joint_song_belongs_to_each_of_its_artists_and_is_listed_once(services):
    services.add_song("Duet", primary_artist=OTHER, primary_artists=[OTHER, ARTIST])
    services.add_song("Guest", primary_artist=OTHER, featured_artists=[ARTIST])
    found = genius(1).result()
    assert found[["artist", "title"]].to_numpy().tolist() == [["Tin Orchard", "Duet"]]
    services.faults["/artists/2/songs"] = [(200, {"response": {"songs": services.songs}})]
    assert list(genius(1, 2).result().title) == ["Duet", "Guest"]


def test_one_time_out_does_not_end_an_artists_download(services):
    paths = [services.add_song(f"Song {number}") for number in range(30)]
    services.faults = {paths[-1]: [lambda handler: None], "/search": [(429, {})]}
    assert len(genius("Tin Orchard").result()) == 30


@pytest.mark.parametrize(
    "reply", [CHALLENGE, (403, "<html>Forbidden</html>"), (200, *CHALLENGE[1:])]
)
@pytest.mark.parametrize("subject", ["/search", "/1-lyrics"])
def test_a_block_stops_the_run_and_is_no_instrumental(services, subject, reply):
    services.add_song("First")
    services.faults[subject] = [reply]
    run = genius("Tin Orchard")
    with pytest.raises(RunError, match="blocked"):
        run.wait()
    assert services.asked()[subject] == 1
    assert list(run.retry().result().outcome) == ["lyrics"]


def test_tokens(services, monkeypatch):
    monkeypatch.setenv("VERSEMILL_GENIUS_TOKEN", TOKEN + "-wrong")
    refused = versemill("scrape", "genius", "--artist", 1, status=1).stderr
    assert "check VERSEMILL_GENIUS_TOKEN" in refused and TOKEN not in refused
    monkeypatch.delenv("VERSEMILL_GENIUS_TOKEN")
    assert "VERSEMILL_GENIUS_TOKEN" in versemill("scrape", "genius", "--artist", 1, status=2).stderr
    assert len(services.requests) == 1


@pytest.mark.parametrize(
    ("artist", "message"), [("Tin", r"found Tin Orchard Tribute \(id 2\)"), (9, "id 9")]
)
def test_the_first_hit_is_never_trusted(services, artist, message):
    with pytest.raises(InputError, match=message):
        genius(artist).wait()


def test_lrclib_fills_in_what_is_lacking(services, tmp_path):
    services.faults = {
        "Quiet": [(200, {"instrumental": True, "plainLyrics": None})],
        "Timed": [(200, {"instrumental": False, "syncedLyrics": "[00:01.00] la\n[00:02.00] di"})],
    }
    (tracks := tmp_path / "tracks.csv").write_text(
        "Artist;Title;Album;Duration;Lyrics\nA;R&B #1?;Record;3:35;\nA;Live;Bootleg;9999;\n"
        "A;Mine;;;my words\nA;missing;;;\nA;Quiet;;;\nA;Timed;;;\n;Orphan;;;\n"
    )
    run = Client().submit("scrape lrclib", tracks=tracks)
    found = run.result().fillna("")
    assert list(found) == ["id", "artist", "title", "Album", "Duration", "outcome", "lyrics"]
    assert list(found.lyrics) == ["This is R&B #1?", "This is Live", "my words", "", "", "la\ndi"]
    assert list(found.outcome[2:5]) == ["already had lyrics", "not found", "instrumental"]
    assert run.status().rows_rejected == 1
    queries = {request.subject: request.query for request in reversed(services.requests)}
    assert queries["R&B #1?"].items() >= {"album_name": "Record", "duration": "215"}.items()
    assert "duration" not in queries["Live"] and "Mine" not in queries


def test_the_example_chain_from_names_to_pairs_on_workers(services, cluster, tmp_path):
    services.add_song("First", page("The night is bright<br>A cat will chat<br>We play all day"))
    cluster.start_worker(processes=2)
    chain = shutil.copytree(ROOT / "data", tmp_path / "data") / "scrape.toml"
    pairs = Client().submit_file(chain).result()
    assert len(pairs) > 1000 and pairs.rhyme.mean() == 0.5
