"""What the letters of an English word show of its rhyme and its syllables."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ....runtime.kernel import Ints, kernel, step
from ...text.lazy import lazy
from ...text.utf8 import encoded

# A w or y ends a vowel before a consonant or an ending (`pow|er`), and else starts a syllable.
_ENDING = r"ry|e(?:$|[dnrsv]|l(?!l))|i(?:n[g']?$|ngs|sh|e)|a[bn]"
_W_AFTER_VOWEL = rf"(?<=[aeo])w(?=$|[^aeiouhr]|{_ENDING})"
_WRITTEN_VOWEL = lazy(rf"(?:(?<!q)u|[aeio]|y(?![aeiou]))+(?:{_W_AFTER_VOWEL}|y(?!ond|ard))?")
_SILENT_E = lazy(r"(?<=[^aeiou])e(?=[sd]?$|ly$|ful$|less$|ment$)")
_ONSETS = "ch ph sh th bl br cl cr dr fl fr gl gr pl pr tr tw qu wh wr".split()
_VOWEL_LETTERS = sum(1 << (ord(letter) & 31) for letter in "aeiouyw")
_D, _E, _I, _S, _Y = (ord(letter) & 31 for letter in "deisy")
_APOSTROPHE = ord("'")


def written_endings(words: Sequence[str]) -> Ints:
    endings = np.zeros((len(words), 3), np.int32)
    _endings(*encoded(words), endings)
    return endings


@kernel
def _endings(text: Ints, bounds: Ints, endings: Ints) -> None:
    """Number each word's last six letters by the alphabet, and read its written rime from them."""
    for word in range(len(endings)):
        letters = 0  # five bits each; the very last is lowest
        for at in range(bounds[word], bounds[word + 1]):
            # A character's low five bits are those of its last byte, which no 10xxxxxx follows.
            if at + 1 == bounds[word + 1] or text[at + 1] >> 6 != 2:
                letter = _E if text[at] == _APOSTROPHE else text[at] & 31  # `lov'd` is `loved`.
                letters = (letters << 5 | letter) & (1 << 30) - 1
                endings[word, 0] = endings[word, 0] << 8 | letter
        endings[word, 1], endings[word, 2] = _written_rime(letters)


@step
def _written_rime(letters: int) -> tuple[int, int]:
    """The last vowel letters and the consonants after them as sets, less an -e, -es or -ed."""
    rest = letters + 0
    if rest & 31 in (_S, _D) and rest >> 5 & 31 == _E and rest >> 20:
        rest >>= 5
    if rest & 31 == _E and rest >> 15:
        rest >>= 5
    vowels = consonants = 0
    while rest and (not vowels or _VOWEL_LETTERS >> (rest & 31) & 1):
        letter = _I if rest & 31 == _Y else rest & 31
        if _VOWEL_LETTERS >> letter & 1:
            vowels |= 1 << letter
        else:
            consonants |= 1 << letter
        rest >>= 5
    return vowels, consonants


def syllable_bounds(word: str, syllables: int) -> list[int]:
    """Where each syllable starts in the spelling, as far as that shows, and the word's end."""
    vowels = [found.span() for found in _WRITTEN_VOWEL.finditer(word)]
    if len(vowels) > syllables:
        silent = {found.span() for found in _SILENT_E.finditer(word)}
        vowels = [span for span in vowels if span not in silent]
    if len(vowels) < syllables:
        return [len(word) * number // syllables for number in range(syllables + 1)]
    starts = [
        max(start - 1 - (word[start - 2 : start] in _ONSETS), earlier_end)
        for (_, earlier_end), (start, _) in pairwise(vowels[-syllables:])
    ]
    return [0, *starts, len(word)]
