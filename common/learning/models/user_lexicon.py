"""A user's own pronunciations: a table of `word` and `ipa`, as `pronounce` writes it."""

from collections import defaultdict
from functools import lru_cache

from ...batch.storage.paths import state_of
from ...batch.tables.batches import LINE, REASON
from ...batch.tables.layout import Layout
from ...batch.tables.readers.read import read_sources
from ...batch.tables.readers.sources import find_sources
from ...errors import InputError
from ...lyrics.languages.english import ENGLISH
from ...lyrics.languages.english.ipa import from_ipa
from ...lyrics.languages.language import Language
from ...lyrics.text.words import plain_phrase

_LAYOUT = Layout(
    roles={"word": ["word"], "ipa": ["ipa", "pronunciation", "phonemes", "arpabet"]},
    required=["word", "ipa"],
    longest=10_000,
)
MOST_ROWS = 1_000_000


def read_corrections(place: str) -> dict[str, list[bytes]]:
    """A word on several rows has several pronunciations. A row without `ipa` changes nothing."""
    corrections, rows = defaultdict[str, list[bytes]](list), 0
    for table in read_sources(find_sources([place]), _LAYOUT, None):
        if (rows := rows + len(table)) > MOST_ROWS:
            raise InputError(f"{place} has more than the limit of {MOST_ROWS:,} pronunciations")
        for row in table.select(["word", "ipa", LINE, REASON]).to_pylist():
            word, ipa = plain_phrase(row["word"] or ""), (row["ipa"] or "").strip()
            try:
                if row[REASON] or (ipa and len(word.split()) != 1):
                    raise ValueError(row[REASON] or "give one word a row, without hyphens")
                for variant in filter(str.strip, ipa.replace("|", ",").split(",")):
                    corrections[word].append(from_ipa(variant))
            except ValueError as error:
                raise InputError(f"{place}, line {row[LINE]}: {error}") from None
    return dict(corrections)


def english_with(place: str | None) -> Language:
    """English, with the pronunciations of the user's table if there is one."""
    return _corrected(place, state_of(place)) if place else ENGLISH


@lru_cache(maxsize=2)
def _corrected(place: str, state: str) -> Language:
    return ENGLISH.corrected(read_corrections(place))
