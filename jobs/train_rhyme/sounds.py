"""The character network's second task: to tell from a word's spelling how its ending sounds."""

from collections.abc import Sequence

import numpy as np

from ...common.lyrics.languages.lexicon import Lexicon
from ...common.lyrics.languages.phonemes import vowels_of
from ...common.lyrics.languages.tails import tail
from ...common.runtime.arrays import Array

_FIRST, _LAST, _MOST_SYLLABLES = 5, 3, 4
_LEAST_KNOWN = 0.5  # of a table's words; with fewer, it is of another language
_LONGEST_WORD = 16


def sound_lessons(
    phrases: Sequence[str], lexicon: Lexicon, most_added: int, seed: int
) -> tuple[list[str], Array]:
    """Words of the dictionary to add, and the sounds of the phrases and then of those words.

    No added word occurs in a phrase, so those of the validation and test rows stay unseen.
    """
    own = dict.fromkeys(word for phrase in phrases for word in phrase.split())
    if sum(bool(lexicon.in_dictionary(word)) for word in own) < _LEAST_KNOWN * len(own):
        return [], np.zeros((len(phrases), 0), np.int16)
    words = [word for word in lexicon.dictionary_words(0) if len(word) <= _LONGEST_WORD]
    words = [word for word in words if word not in own]
    added = [words[at] for at in np.random.default_rng(seed).permutation(len(words))[:most_added]]
    tails = (tail([*lexicon.in_dictionary(text), b""][0]) for text in (*phrases, *added))
    slots = np.frombuffer(b"".join(map(_slots, tails)), np.uint8).reshape(-1, _FIRST + _LAST + 1)
    classes = np.unique(slots, return_inverse=True)[1].reshape(slots.shape)
    return added, np.where(slots[:, :1] > 0, classes, -1).astype(np.int16)


def _slots(sounds: bytes) -> bytes:
    """A tail's first and last phonemes, and its number of syllables. The stressed vowel leads."""
    first, last = sounds[:_FIRST].ljust(_FIRST, b"\0"), sounds[-_LAST:].rjust(_LAST, b"\0")
    return first + last + bytes([min(len(vowels_of(sounds)), _MOST_SYLLABLES)])
