"""Puts the page together, within its limit of size."""

from collections.abc import Iterator
from html import escape
from importlib.metadata import version
from importlib.resources import files
from itertools import islice
from string import Template

import numpy as np
import pandas as pd

from ...common.batch.job.job import Json
from ...common.batch.job.provenance import provenance_text
from ...common.batch.storage.paths import name_of
from ...common.batch.tables.cells import json_bytes
from ...common.batch.tables.layout import plain
from ...common.batch.tables.readers.sources import Source
from ...common.batch.tables.writers.destination import output_of
from ...common.lyrics.languages.registry import LANGUAGES
from .analysis import Analysis
from .content import TOP, listing_order, page_content
from .language_names import language_names
from .packing import packed, to_json
from .rejects import rejected_content
from .spec import ReportSpec
from .texts.distinctive import DistinctiveTerms
from .texts.lyrics import MarkedLyrics
from .threads import Threads

MOST_BYTES = 40_000_000
_MOST_SONGS = 60_000  # More would be slow to open and to sort.
_SONGS_PER_BLOCK = 100
_MOST_NOTES, _MOST_SOURCES = 50, 3
_STYLES = ["page", "tables", "song", "print"]
_SCRIPTS = """elements state data search exports tables columns charts estimates scatter
colours partners song terms vocabulary rankings artists songs compare method main""".split()


class Page:
    """A second pass over the scores fills `lyrics` and `terms`, before the pieces are taken."""

    def __init__(self, analysis: Analysis, threads: Threads) -> None:
        self._analysis, self._order = analysis, listing_order(analysis)
        listed = self._order[:_MOST_SONGS]
        self.lyrics = MarkedLyrics(
            analysis.songs.frame, listed, _SONGS_PER_BLOCK, MOST_BYTES, threads
        )
        self.terms = DistinctiveTerms(analysis, threads)

    def pieces(self, spec: ReportSpec, sources: list[Source]) -> Iterator[bytes]:
        """The lyrics come last, so that a browser can show the rest while it still reads them."""
        blocks = self.lyrics.blocks()
        analysis, terms, most = self._analysis, self.terms.ranked(), _MOST_SONGS
        while True:
            data = packed("data", json_bytes(page_content(analysis, terms, self._order, most)))
            if len(data) <= MOST_BYTES / 2:
                break
            most //= 2
        about = _about(analysis, spec, sources)
        room = MOST_BYTES - len(data) - len(_start(analysis, about, "")) - 100
        wanted = list(islice(blocks, -(-most // _SONGS_PER_BLOCK)))
        fitting = wanted[: np.count_nonzero(np.cumsum(list(map(len, wanted))) <= room)]
        about["withLyrics"] = min(len(fitting) * _SONGS_PER_BLOCK, len(self._order), most)
        yield _start(analysis, about, data.decode())
        yield from fitting
        yield b"</body>\n</html>\n"


def _about(analysis: Analysis, spec: ReportSpec, sources: list[Source]) -> Json:
    """What is small stays readable, for those who look into the file."""
    songs, verdicts = analysis.songs, analysis.verdicts
    names = list(map(name_of, dict.fromkeys(output_of(one.place) for one in sources)))
    more = f" and {len(names) - _MOST_SOURCES:,} more" if names[_MOST_SOURCES:] else ""
    counts = np.bincount(verdicts.reason, minlength=len(verdicts.reasons)).tolist()
    measures = songs.figures.measures or analysis.measures
    return {
        "version": version("versemill"),
        "source": ", ".join(names[:_MOST_SOURCES]) + more,
        "where": spec.where,
        "limit": spec.limit,
        "by": analysis.by,
        "vocabulary": spec.vocabulary,
        "languageNames": language_names(verdicts.languages),
        "rhymedLanguages": list(LANGUAGES),
        "adjusted": spec.controls(),
        "heldMeasures": [key for key in measures if plain(key) in map(plain, spec.controls())],
        "unit": songs.unit,
        "lacking": songs.lacking,
        "songs": len(songs.frame),
        "reasons": list(zip(verdicts.reasons, counts, strict=True)),
        "fewestWords": verdicts.fewest_words,
        "notes": songs.notes.most_common(_MOST_NOTES),
        "rejected": rejected_content(sources, songs.unreadable),
        "top": TOP,
        "songsPerBlock": _SONGS_PER_BLOCK,
        "measures": [
            {"key": key, "topic": topic, "title": title, "meaning": meaning, "digits": digits}
            for key, (topic, title, meaning, digits, *_) in measures.items()
        ],
    }


def _start(analysis: Analysis, about: Json, data: str) -> bytes:
    def read(*names: str) -> str:
        return "\n".join((files(__package__) / "page" / name).read_text("utf-8") for name in names)

    page = Template(read("page.html")).substitute(
        style=read(*(f"{name}.css" for name in _STYLES)),
        script=read(*(f"{name}.js" for name in _SCRIPTS)),
        about=to_json(about).decode(),
        data=data,
        provenance=escape(provenance_text()),
        winners=_plain_winners(analysis),
    )
    return page.encode(errors="replace")


def _plain_winners(analysis: Analysis) -> str:
    """For a preview that runs no scripts, as in a mail program."""
    (name, measure), verdicts = next(iter(analysis.measures.items())), analysis.verdicts
    values = pd.Series(analysis.songs.values(name))[verdicts.ranked & (verdicts.language == 0)]
    best = analysis.songs.frame.loc[values.dropna().nlargest(TOP).index]
    names = (best.artist.str[:150] + " – " + best.title.str[:150]).tolist()
    items = "".join(f"<li>{escape(one)}</li>" for one in names)
    return f"<h2>{escape(measure.title)}</h2><ol>{items}</ol>"
