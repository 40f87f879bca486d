"""What the letters of an English word show of its rhyme and its syllables."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ....runtime.kernel import Ints, kernel, step

# A w or y ends a vowel before a consonant or an ending (`pow|er`), and else starts a syllable.
_ENDING = r"ry|e(?:$|[dnrsv]|l(?!l))|i(?:n[g']?$|ngs|sh|e)|a[bn]"
_W_AFTER_VOWEL = rf"(?<=[aeo])w(?=$|[^aeiouhr]|{_ENDING})"
_WRITTEN_VOWEL = re.compile(rf"(?:(?<!q)u|[aeio]|y(?![aeiou]))+(?:{_W_AFTER_VOWEL}|y(?!ond|ard))?")
_SILENT_E = re.compile(r"(?<=[^aeiou])e(?=[sd]?$|ly$|ful$|less$|ment$)")
_ONSETS = "ch ph sh th bl br cl cr dr fl fr gl gr pl pr tr tw qu wh wr".split()
_VOWEL_LETTERS = sum(1 << (ord(letter) & 31) for letter in "aeiouyw")
_D, _E, _I, _S, _Y = (ord(letter) & 31 for letter in "deisy")
_APOSTROPHE = ord("'")


def written_endings(words: Sequence[str]) -> Ints:
    backwards = np.array([word[:-7:-1] for word in words], "U6")
    return _endings(backwards.view(np.int32).reshape(-1, 6))


@kernel
def _endings(backwards: Ints) -> Ints:
    """Number each word's last six letters by the alphabet, and read its written rime from them."""
    endings = np.zeros((len(backwards), 3), np.int32)
    for word in range(len(endings)):
        letters = 0  # five bits each; the very last is lowest
        for back in range(5, -1, -1):
            point = backwards[word, back]
            letter = _E if point == _APOSTROPHE else point & 31  # `lov'd` is `loved`.
            letters, endings[word, 0] = letters << 5 | letter, endings[word, 0] << 8 | letter
        endings[word, 1], endings[word, 2] = _written_rime(letters)
    return endings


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
