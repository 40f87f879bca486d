"""What studies of lyrics measure: repetition, pronouns, mood, reading ease and swearing."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from ..group import Column, FeatureGroup, Gap, share
from ..options import Options
from .gaps import NO_SYLLABLES, lexicon_name, no_lexicon, one_line

if TYPE_CHECKING:
    from ..batch import Batch
    from ..pronounced import Pronounced

_MOODS = ["positive_words", "negative_words"]


def _compute(batch: "Batch") -> dict[str, Any]:
    from ..compression import compressibility

    columns = batch.per_language(_in_language, _NEED_LEXICON)
    return columns | {"compressibility": compressibility(batch.corpus)}


def _in_language(part: "Pronounced", options: Options) -> dict[str, Any]:
    from .. import word_kinds as wk

    counts, moods = (one.T for one in wk.count_kinds(part))
    is_explicit = counts[wk.STRONG] > 0
    totals = {
        "first_person": counts[wk.FIRST],
        "second_person": counts[wk.SECOND],
        "third_person": counts[wk.THIRD],
        "profanity": counts[wk.STRONG] + counts[wk.MILD] + counts[wk.AMBIGUOUS] * is_explicit,
    }
    if part.language.rates_words:
        totals |= zip(_MOODS, (moods[wk.POSITIVE], moods[wk.NEGATIVE]), strict=True)
    words = np.maximum(np.diff(part.corpus.song_tokens), 1)
    shares = {name: total / words for name, total in totals.items()}
    return shares | {"explicit": pa.array(is_explicit), "reading_grade": _reading_grade(part)}


def _reading_grade(part: "Pronounced") -> Any:
    """Flesch and Kincaid's formula, over the words and lines that can be pronounced."""
    from ...metre.counts import SYLLABLE_COUNTS, count_syllables

    counts = dict(zip(SYLLABLE_COUNTS, count_syllables(part.verse, part.songs).T, strict=True))
    per_word = counts["syllables_per_word"]
    return 0.39 * counts["syllables_per_line"] / per_word + 11.8 * per_word - 15.59


def _person(person: str, examples: str) -> Column:
    meaning = f"The share of words that are {person}-person pronouns, such as {examples}."
    return share(f"{person}_person", f"{person.title()}-person pronouns", meaning)


def _no_moods(code: str, options: Options) -> str:
    return f"positive_words and negative_words have no {lexicon_name(code)} word list"


_COLUMNS = [
    share(
        "compressibility",
        "Compressibility",
        "The share of the text that is saved by referring back to whatever was sung before "
        "(LZ77). Higher is more repetitive. It rises with a song's length.",
    ),
    _person("first", "“I”, “my” and “we”"),
    _person("second", "“you” and “your”"),
    _person("third", "“she”, “his” and “they”"),
    share("positive_words", "Positive words", "The share of words like “love” and “smile”."),
    share("negative_words", "Negative words", "The share of words like “hate” and “cry”."),
    Column(
        "reading_grade",
        "The Flesch–Kincaid school grade, with each line taken for a sentence. Short words in "
        "short lines fall below 0.",
        title="Reading grade",
        digits=2,
    ),
    share("profanity", "Profanity", "The share of words that are profane, mild ones included."),
    Column(
        "explicit",
        "Whether a song has an obscenity or a slur, masked or not. Its mean is the share of songs "
        "that do.",
        bool,
        title="Explicit",
        least=0,
        most=1,
        digits=3,
    ),
]
_NEED_LEXICON = [column.name for column in _COLUMNS[1:]]
CONTENT = FeatureGroup(
    "content",
    _COLUMNS,
    _compute,
    [
        no_lexicon(_NEED_LEXICON),
        Gap(NO_SYLLABLES.note, ["reading_grade"], NO_SYLLABLES.when),
        one_line(["reading_grade"]),
        Gap(_no_moods, _MOODS),
    ],
    title="Content",
)
