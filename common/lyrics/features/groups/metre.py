"""A song's syllables, and the feet that its stresses make."""

from typing import TYPE_CHECKING, Any

import pyarrow as pa

from ..group import LABEL, Column, FeatureGroup, Gap, amount, count, share
from ..options import Options
from .basics import TEXTS
from .gaps import NO_SYLLABLES, no_lexicon, one_line

if TYPE_CHECKING:
    from ..pronounced import Pronounced

_STRESSES = {
    "iambic": "da-DUM",
    "trochaic": "DUM-da",
    "spondaic": "DUM-DUM",
    "pyrrhic": "da-da",
    "anapestic": "da-da-DUM",
    "dactylic": "DUM-da-da",
    "amphibrachic": "da-DUM-da",
}
_SCANNED = ["metre", *_STRESSES]


def _in_language(part: "Pronounced", options: Options) -> dict[str, Any]:
    from ...metre.counts import SYLLABLE_COUNTS, count_syllables
    from ...metre.feet import FEET
    from ...metre.scansion import scan
    from ...metre.synalepha import with_vowels_joined
    from ...metre.vowel_letters import by_vowel_letter

    verse, prosody, tokens = part.verse, part.language.prosody, part.corpus.tokens
    columns = dict(zip(SYLLABLE_COUNTS, count_syllables(verse, part.songs).T, strict=True))
    if prosody.synalepha:
        verse = with_vowels_joined(verse)
        joined = zip(SYLLABLE_COUNTS, count_syllables(verse, part.songs).T, strict=True)
        columns |= {name: values for name, values in joined if "per_word" not in name}
    if prosody.homographs and not prosody.synalepha:
        scansion = part.scansion
    else:
        scansion = scan(verse, part.songs, prosody, with_marks=options.detail)
    columns |= zip(FEET, scansion.shares.T, strict=True)
    columns["metre"] = pa.array(scansion.metres, pa.string())
    if options.detail:
        if prosody.vowel_letters:
            scansion = by_vowel_letter(scansion, part.corpus, prosody.vowel_letters)
        marks = pa.array(scansion.between(tokens.line_start), pa.string())
        columns["stress"] = pa.ListArray.from_arrays(tokens.song_start, marks)
    return columns


def _no_feet(code: str, options: Options) -> str:
    from ...languages.registry import LANGUAGES

    has_feet, name = LANGUAGES[code].prosody.feet, LANGUAGES[code].name
    return "" if has_feet else f"{name} verse counts syllables: no metre or feet"


_COLUMNS = [
    Column("metre", "The commonest metre of the stanzas, or free.", str, order=LABEL),
    count("syllables", "Syllables", "The number of syllables."),
    amount("syllables_per_line", "Syllables per line", "The mean length of a line."),
    amount(
        "syllables_per_line_sd",
        "Spread of line lengths",
        "The standard deviation of the lines' syllables.",
    ),
    amount("syllables_per_word", "Syllables per word", "The mean length of a word."),
    amount(
        "syllables_per_word_sd",
        "Spread of word lengths",
        "The standard deviation of the words' syllables.",
    ),
    *(
        share(foot, f"{foot.title()} feet", f"The share of feet that go {stresses}.")
        for foot, stresses in _STRESSES.items()
    ),
    Column("stress", "Per line, + or - for each syllable.", TEXTS, detail=True, order=1),
]
METRE = FeatureGroup(
    "metre",
    _COLUMNS,
    lambda batch: batch.per_language(_in_language, [column.name for column in _COLUMNS]),
    [
        no_lexicon(),
        NO_SYLLABLES,
        Gap(_no_feet, _SCANNED),
        one_line(["syllables_per_line", "syllables_per_line_sd", *_SCANNED]),
        Gap("lines too short for feet", _SCANNED),
    ],
    title="Syllables and metre",
)
