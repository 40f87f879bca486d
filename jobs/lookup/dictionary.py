"""Rhymes from ISLEX. A near rhyme has the same stressed vowel, and one later sound that is
changed, added or dropped."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ...common.lyrics.languages.english import ENGLISH
from ...common.lyrics.languages.english.phonemes import CODES, encode
from ...common.lyrics.languages.phonemes import without_stress
from ...common.lyrics.languages.tails import tail

# Below about one use in a hundred million words, ISLEX holds little but surnames.
_RAREST_ZIPF = 1.2
_SCHWA, _SHORT_VOWELS = CODES["AH0"], encode("AE0 EH0 IH0")
_ANY = b"\xff"  # a wildcard for one phoneme
Ranks = NDArray[np.int32]
_NONE = np.zeros(0, np.int32)


def _with_wildcard(sounds: bytes) -> Iterator[bytes]:
    """The sounds with each one after the stressed vowel replaced by the wildcard in turn."""
    return (sounds[:at] + _ANY + sounds[at + 1 :] for at in range(1, len(sounds)))


class RhymeIndex:
    """Maps a word's sounds from its last stress on to the ranks of its rhymes, commonest first."""

    def __init__(self, phrases: Sequence[str]) -> None:
        self._lexicon = lexicon = ENGLISH.lexicon()
        tails = {word: self._tails(word) for word in lexicon.dictionary_words(_RAREST_ZIPF)}
        for phrase in phrases:
            first, last = map(lexicon.in_dictionary, phrase.split())
            if first and last:
                plain = without_stress(last[0])
                weakened = bytes(_SCHWA if code in _SHORT_VOWELS else code for code in plain)
                tails[phrase] = {tail(first[0]) + ending for ending in (plain, weakened)}
        self._texts = pa.array(list(tails))
        self._rank = {text: rank for rank, text in enumerate(tails)}
        found = defaultdict(list)
        for rank, own in enumerate(tails.values()):
            for sounds in own:
                for key in (sounds, *_with_wildcard(sounds)):
                    found[key].append(rank)
        self._ranks = dict(found)

    def _tails(self, word: str) -> set[bytes]:
        return set(map(tail, self._lexicon.in_dictionary(word)))

    def _matching(self, keys: set[bytes]) -> Ranks:
        ranks = [rank for key in keys for rank in self._ranks.get(key, ())]
        return np.unique(np.array(ranks, np.int32)) if ranks else _NONE

    def _rhymes(self, tails: frozenset[bytes]) -> tuple[Ranks, Ranks]:
        """The perfect rhymes, and the near ones: a sound changed, dropped or added."""
        near: set[bytes] = set()
        for sounds in tails:
            near.update(_with_wildcard(sounds))
            near.update(sounds[:at] + sounds[at + 1 :] for at in range(1, len(sounds)))
            near.update(sounds[:at] + _ANY + sounds[at:] for at in range(1, len(sounds) + 1))
        perfect = self._matching(set(tails))
        return perfect, np.setdiff1d(self._matching(near), perfect, assume_unique=True)

    def groups(self, words: Sequence[str], most: int) -> pa.Table:
        rhymes, lists = lru_cache(maxsize=None)(self._rhymes), []
        for word in words:
            perfect, near = rhymes(frozenset(self._tails(word)))
            lists += [perfect[perfect != self._rank.get(word, -1)][:most], near[:most]]
        source = np.repeat(np.arange(len(lists)), list(map(len, lists)))
        return pa.table(
            {
                "word": pa.array(words).take(source // 2),
                "rhyme": self._texts.take(np.concatenate(lists)),
                "kind": pa.array(["perfect", "near"]).take(source % 2),
            }
        )


@lru_cache(maxsize=1)
def rhyme_index(phrases: tuple[str, ...]) -> RhymeIndex:
    return RhymeIndex(phrases)
