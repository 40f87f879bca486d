"""Numbers that follow from a word's spelling alone, such as its lemma's rank."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from ....runtime.arrays import Array
from ....runtime.cache import built_once
from ....runtime.kernel import Flags, Ints
from ....runtime.remembered import Remembered
from ...text.utf8 import picked
from .lexicon import Lexicon

_AT_ONCE = 50_000  # words, while a table is built


class WordFacts:
    """They are found once per machine for a lexicon's words, and once per process for others."""

    def __init__(self, name: str, find: Callable[[list[str]], Sequence[int]]) -> None:
        """The `name` is that of a folder in the cache, and must change whenever `find` does."""
        self._name, self._find = name, find
        self._tables: dict[str, Ints] = {}
        self._remembered = Remembered[int]()

    def of(self, words: Sequence[str]) -> list[int]:
        return self._remembered.of(words, self._find)

    def by_word(
        self, words: Sequence[str], wanted: Flags, lexicon: Lexicon, entries: Array
    ) -> Ints:
        """`entries` are the lexicon's for the words. A word that is not wanted has 0."""
        rows = entries["row"]
        facts = self._table(lexicon).take(np.where(wanted, rows, -1)).astype(np.int32)
        if len(others := np.flatnonzero(wanted & (rows < 0))):
            facts[others] = self.of(picked(words, others))
        return facts

    def _table(self, lexicon: Lexicon) -> Ints:
        """By a word's row, and then a 0."""

        def write(folder: Path) -> None:
            rows = np.arange(len(lexicon.table))
            parts = np.split(rows, rows[_AT_ONCE::_AT_ONCE])
            facts = np.concatenate([*(self._find(lexicon.table.words(x)) for x in parts), [0]])
            np.save(folder / "facts", facts.astype(np.min_scalar_type(facts.max())))

        if lexicon.digest not in self._tables:
            folder = built_once(f"{self._name}-{lexicon.digest}", write)
            self._tables[lexicon.digest] = np.asarray(np.load(folder / "facts.npy", "r"))
        return self._tables[lexicon.digest]
