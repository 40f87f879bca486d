"""What is known of a language's written words: which are in use, and how they are inflected."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import permutations
from os.path import commonprefix
from pathlib import Path

import numpy as np

from ...common.lyrics.languages.lexicon import word_table
from ...common.lyrics.languages.lexicon.frequency_lists import frequencies
from ...common.lyrics.languages.lexicon.lemmas import (
    UNKNOWN,
    Lemmas,
    folded,
    lemmas_of,
    lemmas_version,
)
from ...common.lyrics.languages.lexicon.word_table import WordArrays, WordTable, word_arrays
from ...common.runtime.cache import built_once, digest_files
from ...common.runtime.kernel import Flags

_ESTABLISHED_ZIPF = 2.0  # once in ten million words
_LONGEST_ENDING, _SHORTEST_STEM = 4, 4
_FEWEST_LEMMAS = 12  # that swap two endings, for the swap to count as an inflection


class KnownWords:
    def __init__(self, folder: Path, lemmas: Lemmas) -> None:
        arrays = (np.asarray(np.load(folder / f"{one}.npy", "r")) for one in WordArrays._fields)
        self._words, self._lemmas = WordTable(WordArrays(*arrays)), lemmas
        self._other_endings = defaultdict[str, list[str]](list)
        for ending, other in np.load(folder / "endings.npy").tolist():
            self._other_endings[ending].append(other)

    def are_established(self, words: Sequence[str]) -> Flags:
        """In general use, by `wordfreq`, whether or not a dictionary has them."""
        return self._words.rows(folded(words)) >= 0

    def are_forms(self, words: Sequence[str]) -> Flags:
        """Of a lemma or a name that the dictionary has."""
        return np.not_equal(self._lemmas.ranks(words), UNKNOWN)

    def inflections(self, word: str) -> list[str]:
        """What its other forms might be. The dictionary lacks many forms of the lemmas it has."""
        cuts = range(max(len(word) - _LONGEST_ENDING, _SHORTEST_STEM), len(word))
        return [word[:cut] + end for cut in cuts for end in self._other_endings.get(word[cut:], ())]


@cache
def known_words(code: str) -> KnownWords:
    """The arrays are made once per machine, as `wordfreq`'s long lists are slow to load."""
    lemmas = lemmas_of(code)
    assert lemmas

    def write(folder: Path) -> None:
        listed = (word for word, zipf in frequencies(code).items() if zipf >= _ESTABLISHED_ZIPF)
        arrays = word_arrays(list(map(str.encode, folded(listed))))._asdict()
        arrays["endings"] = np.array(_swapped_endings(list(frequencies(code, "small")), lemmas))
        for name, array in arrays.items():
            np.save(folder / name, array)

    version = f"{digest_files([__file__, word_table.__file__])}-{lemmas_version()}"
    return KnownWords(built_once(f"known-words-{code}-{version}", write), lemmas)


def _swapped_endings(words: list[str], lemmas: Lemmas) -> list[tuple[str, str]]:
    """The pairs of endings by which the forms of many lemmas differ."""
    forms, swaps = defaultdict[int, list[str]](list), Counter[tuple[str, str]]()
    for word, lemma in zip(words, lemmas.ranks(words).tolist(), strict=True):
        forms[lemma] += [word] * (lemma >= 0)
    for own in forms.values():
        for one, other in permutations(own, 2):
            stem = len(commonprefix([one, other]))  # noqa: RUF071
            if stem >= max(_SHORTEST_STEM, len(one) - _LONGEST_ENDING):
                swaps[one[stem:], other[stem:]] += 1
    return [pair for pair, count in swaps.items() if count >= _FEWEST_LEMMAS]
