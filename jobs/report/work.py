from importlib.resources import files
from string import Template

import pandas as pd
import pyarrow as pa
from plotly.offline import get_plotlyjs

from ...common.batch.job.job import Context, Counts, Json
from ...common.batch.storage.paths import name_of, whole, write_bytes
from ...common.batch.tables.readers.sources import Source
from ...common.batch.tables.stages.output import check_rejects
from ...common.batch.tables.writers.destination import FOLDER_ROWS, destination
from ...common.batch.tables.writers.formats import write_tables
from . import content
from .rankings import artist_numbers, artist_statistics, choose_ranked
from .rejects import rejected_content
from .songs import read_songs, score_tables
from .spec import ReportSpec

_MOST_NOTES = 50


def write_report(spec: ReportSpec, part: Json, context: Context) -> Counts:
    sources = [Source(*fields) for fields in part["sources"]]
    songs, notes, unreadable, has_detail = read_songs(spec, sources, context)
    rejected = sum(map(len, unreadable))
    check_rejects(spec, context, len(songs) + rejected, rejected, iter(unreadable))
    songs["artist_number"] = artist_numbers(songs)
    eligible = choose_ranked(songs, spec)
    songs["ranked"], ranked = eligible.ranked, songs[eligible.ranked]
    artists, fewest_songs = artist_statistics(ranked, spec)
    data: Json = {
        "source": name_of(sources[0].place.removesuffix(f"/{FOLDER_ROWS}")),
        "counts": {"songs": len(songs), "ranked": len(ranked), "fewestSongs": fewest_songs},
        "leftOut": list(eligible.left_out.items()),
        "notes": notes.most_common(_MOST_NOTES),
        "rejected": rejected_content(sources, unreadable),
        "songs": content.song_content(songs),
        "artists": content.artist_content(artists) | {"all": int(songs.artist_number.max()) + 1},
        "distributions": content.distributions(ranked),
        "years": content.trends(ranked),
        "lyrics": None,
    }
    if has_detail:
        from .lyrics import marked_lyrics

        context.report("marking lyrics")
        rows = [row[-1] for row in data["songs"]["rows"]]
        data["lyrics"] = marked_lyrics(score_tables(spec, sources, context), rows, spec)
    for source in sources:
        source.check_unchanged()
    context.check_cancelled()
    context.report("")
    out = spec.out or f"{context.run_folder}/report.html"
    write_bytes(out, _page(data))
    if spec.artists:
        _write_artists(artists, spec.artists)
    return Counts(len(songs), rejected, {"out": out})


def _page(data: Json) -> bytes:
    folder = files(__package__) / "page"
    style, page, *scripts = (
        (folder / name).read_text("utf-8")
        for name in ("style.css", "page.html", "tables.js", "charts.js", "main.js")
    )
    parts = {"style": style, "script": "\n".join(scripts), "plotly": get_plotlyjs()}
    return Template(page).substitute(parts, data=content.to_json(data).decode()).encode()


def _write_artists(artists: pd.DataFrame, place: str) -> None:
    table = pa.Table.from_pandas(artists, preserve_index=False).replace_schema_metadata()
    with whole(place) as draft:
        write_tables([table], table.schema, draft, destination(place).ending)
