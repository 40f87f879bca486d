"""Words as tables of syllables, laid out for the kernels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...machine.kernel import Ints, kernel, step
from .lexicon import Words
from .phonemes import BETWEEN_VARIANTS, CODES, FIRST_VOWEL, VOWELS

# A following r changes a vowel so much that the two are heard as a vowel of their own.
VOWEL_CLASSES = [*VOWELS, "AAR", "AOR", "EHR", "IHR", "UHR"]
_BEFORE_R = {"AA": "AAR", "AO": "AOR", "OW": "AOR", "EH": "EHR", "AE": "EHR", "IH": "IHR"} | {
    "IY": "IHR",
    "UH": "UHR",
    "UW": "UHR",
}
_CLASS_BEFORE_R = np.array([VOWEL_CLASSES.index(_BEFORE_R.get(name, name)) for name in VOWELS])
_R, _AH, _IH = CODES["R"], VOWELS.index("AH"), VOWELS.index("IH")
_SEPARATOR = BETWEEN_VARIANTS[0]
_MOST_ANCHORS = 8

# Columns of a syllable. Its coda is every consonant up to the word's next vowel.
(
    VOWEL,
    STRESS,
    ONSET,  # the consonant before the vowel
    CODA_FIRST,
    CODA_LAST,
    CODA_SIZE,
    CODA_SET,  # a bit per consonant
    BEFORE,  # syllables before it in the word
    AFTER,
    REST,  # hash of the sounds from its vowel to the word's end
    FINAL,  # the word's last consonant, if it ends with one
    VARIANT,  # 0 in the usual pronunciation
) = range(12)
# Columns of a word. An anchor is a syllable where a rhyme may start: stressed, or the last.
(
    FIRST_SYLLABLE,
    SYLLABLES,  # in the usual pronunciation, whose rows come first
    FIRST_ANCHOR,
    END_ANCHOR,
    TRAITS,
    FREQUENCY,  # Zipf value times ten
    LETTERS,  # the last six, in five bits each; the very last is lowest
) = range(7)


class Sounds(NamedTuple):
    words: Ints
    syllables: Ints
    anchors: Ints  # rows of `syllables`


def tabulate(spellings: Sequence[str], known: Words) -> Sounds:
    entries = known.entries
    words = np.zeros((len(entries), 7), np.int32)
    words[:, TRAITS], words[:, FREQUENCY] = entries["traits"], np.round(entries["zipf"] * 10)
    ends = np.array([word[:-7:-1] for word in spellings], "U6").view(np.int32).reshape(-1, 6)
    letters = np.where(ends == ord("'"), ord("e"), ends) & 31  # `lov'd` is `loved`.
    words[:, LETTERS] = (letters << np.arange(0, 30, 5)).sum(1)
    return Sounds(
        words, *_split(known.sounds, entries["start"].copy(), entries["end"].copy(), words)
    )


@kernel
def _split(sounds: Ints, starts: Ints, ends: Ints, words: Ints) -> tuple[Ints, Ints]:
    vowels = 0
    for word in range(len(words)):
        for position in range(starts[word], ends[word]):
            vowels += sounds[position] >= FIRST_VOWEL
    syllables, anchors = np.zeros((vowels, 12), np.int32), np.zeros(vowels, np.int32)
    row = anchor = 0
    for word in range(len(words)):
        words[word, FIRST_SYLLABLE], words[word, FIRST_ANCHOR] = row, anchor
        start, variant = starts[word], 0
        while start < ends[word]:
            end = start
            while end < ends[word] and sounds[end] != _SEPARATOR:
                end += 1
            count = _fill(sounds, start, end, syllables, row, variant)
            if variant == 0:
                words[word, SYLLABLES] = count
            for syllable in range(row + count - 1, row - 1, -1):
                first = words[word, FIRST_ANCHOR]
                if anchor - first < _MOST_ANCHORS and _is_new_anchor(
                    syllables, syllable, anchors, first, anchor
                ):
                    anchors[anchor] = syllable
                    anchor += 1
            row, start, variant = row + count, end + 1, variant + 1
        words[word, END_ANCHOR] = anchor
    return syllables, anchors


@step
def _is_new_anchor(syllables: Ints, row: int, anchors: Ints, first: int, end: int) -> bool:
    if syllables[row, STRESS] == 0 and syllables[row, AFTER] > 0:
        return False
    for anchor in range(first, end):
        if syllables[anchors[anchor], REST] == syllables[row, REST]:
            return False
    return True


@step
def _fill(sounds: Ints, start: int, end: int, syllables: Ints, first: int, variant: int) -> int:
    """Write one pronunciation's rows, and return how many there are."""
    row, onset = first - 1, 0
    for position in range(start, end):
        code = sounds[position]
        if code >= FIRST_VOWEL:
            row += 1
            syllables[row, VOWEL], syllables[row, STRESS] = (code - FIRST_VOWEL) >> 2, code & 3
            syllables[row, ONSET], onset = onset, 0
            continue
        onset = code
        if row < first:
            continue
        vowel = syllables[row, VOWEL]
        if code == _R and sounds[position - 1] >= FIRST_VOWEL and _CLASS_BEFORE_R[vowel] != vowel:
            syllables[row, VOWEL] = _CLASS_BEFORE_R[vowel]
            continue
        if syllables[row, CODA_SIZE] == 0:
            syllables[row, CODA_FIRST] = code
        syllables[row, CODA_LAST] = code
        syllables[row, CODA_SIZE] += 1
        syllables[row, CODA_SET] |= 1 << code
    rest = 0
    for syllable in range(row, first - 1, -1):
        vowel = syllables[syllable, VOWEL]
        if vowel == _IH and syllables[syllable, STRESS] == 0:
            vowel = _AH  # Dictionaries write the one weak vowel either way.
        for part in (
            vowel + 1,
            syllables[syllable, CODA_SET] + 0,
            syllables[syllable, CODA_FIRST] + 0,
        ):
            rest = (rest * 1_000_003 + part) % 2_147_483_647
        syllables[syllable, REST], syllables[syllable, VARIANT] = rest, variant
        syllables[syllable, BEFORE], syllables[syllable, AFTER] = syllable - first, row - syllable
        syllables[syllable, FINAL] = syllables[row, CODA_LAST]
    return row + 1 - first
