"""What is known of a language's words. It is unpacked once per machine, and memory-mapped."""

import copy
import enum
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ....runtime.arrays import Array
from ....runtime.kernel import Flags, Ints
from ....runtime.remembered import Remembered
from ...text.songs import offsets
from ...text.tokens.words import is_figure
from ...text.utf8 import picked
from ..phonology.phonemes import BETWEEN_VARIANTS
from .file_format import Word as Word
from .word_table import WordArrays, WordTable

COMMONEST = 5000
_Entry = tuple[int, int, int, int, float, float, int]
Guessed = tuple[bytes, int, float, float]  # sounds, traits, Zipf value and valence


class Trait(enum.IntEnum):
    COMMON = 1  # among the language's commonest words
    FUNCTION = 2
    VOCABLE = 4  # oh, la, yeah
    DESCRIPTIVE = 8  # usually an adjective or adverb
    NEGATION = 16
    EVERYDAY = 32  # a sign of the language, unlike the names and loans that a dictionary also lists
    NUMBER = 64
    GUESSED = 128
    DICTIONARY = 256  # in the language's pronouncing dictionary
    VOUCHED = 512  # pronounced by our own list or by the user's
    OPENER = 1024  # often begins a line
    FOREIGN = 2048  # of a language whose words this one does not sound
    CHANTED = 4096  # a word that is a vocable among vocables: no, be, bop
    SHARED = 8192  # at least as common in another language: que, die, no
    MUTE_E = 16384  # written with a last e that is not said: `vie`, `chantent`
    DOUBLED = 32768  # a word that is a vocable where it is said twice: Spanish `la la`
    ENCLITIC = 1 << 16  # said as the end of the word before it: the `la` of Portuguese `amá-la`
    # How readily a word of one syllable is stressed, where `FUNCTION` does not tell.
    CLITIC = 1 << 20  # hardly ever: the, my
    HALF_STRESSED = 1 << 21  # on a beat only: so, what
    STRESSED = 1 << 22  # as a content word is: all
    TAKES_STRESS = 1 << 23  # from the word after it: Czech `na horách`


KNOWN = Trait.DICTIONARY | Trait.VOUCHED


class Guess(NamedTuple):
    variants: list[bytes]
    spelling_of: str = ""  # the listed word, when this is only another way to write it


Find = Callable[[str], list[bytes]]  # a listed word's pronunciations
Pronouncer = Callable[[str, Find], Guess]  # for the words that are not listed


class Entries(NamedTuple):
    """A row for each of some words. It points into `listed` and `guessed`, taken end to end."""

    rows: Array
    listed: Array
    guessed: Array


class Lexicon:
    def __init__(self, arrays: Sequence[Array], pronounce: Pronouncer) -> None:
        *words, self._entries, self._sounds, self.sound_counts, self._commonest, digest = arrays
        # The table's later rows are words that are not listed, but were guessed beforehand.
        self.table, self._listed_rows = WordTable(WordArrays(*words)), len(self._commonest)
        self.digest: str = digest.tobytes().hex()  # of the table's words
        # Python reads single numbers faster from this.
        self._fields = self._entries.view(np.int32).reshape(len(self._entries), -1).data
        self._pronounce = pronounce
        self._corrected: dict[str, _Entry] = {}
        self._remembered = Remembered[Guessed]()

    def corrected(self, corrections: Mapping[str, list[bytes]]) -> "Lexicon":
        """A lexicon in which these pronunciations replace the words' own."""
        added = [BETWEEN_VARIANTS.join(variants) for variants in corrections.values()]
        sounds = np.frombuffer(b"".join([self._sounds.tobytes(), *added]), np.uint8)
        lexicon, end = copy.copy(self), len(self._sounds)
        lexicon._sounds, lexicon._corrected, lexicon._remembered = sounds, {}, Remembered()
        for word, own in zip(corrections, added, strict=True):
            entry = self._entry(word)
            traits, zipf, valence = entry[3:6] if entry else self._guess_all([word])[0][1:]
            start, end = end, end + len(own)
            traits = traits & ~(Trait.GUESSED | Trait.FOREIGN) | Trait.VOUCHED
            lexicon._corrected[word] = start, end, end, traits, zipf, valence, -1
        return lexicon

    def pronunciations(self, word: str) -> list[bytes]:
        """Listed or guessed, the usual one first."""
        return self._listed(word) or self._pronounce(word, self._listed).variants

    def in_dictionary(self, word: str) -> list[bytes]:
        """A word's pronunciations if the dictionary has it, and else none."""
        entry = self._entry(word)
        return self._listed(word) if entry and entry[3] & Trait.DICTIONARY else []

    def dictionary_words(self, rarest_zipf: float) -> list[str]:
        """The commonest first."""
        return self.table.words(self._dictionary_rows(rarest_zipf))

    def drawn_words(self, count: int, rarest_zipf: float) -> list[str]:
        """Dictionary words, drawn as often as the language uses them. It is always one draw."""
        if not len(rows := self._dictionary_rows(rarest_zipf)):
            return []
        uses = 10 ** self._entries["zipf"][rows].astype(float)
        return self.table.words(np.random.default_rng(0).choice(rows, count, p=uses / uses.sum()))

    def _dictionary_rows(self, rarest_zipf: float) -> Ints:
        zipf, rarest = self._entries["zipf"], np.float32(rarest_zipf)
        rows = self._commonest[: bisect_left(self._commonest, True, key=lambda x: zipf[x] < rarest)]
        return np.asarray(rows[self._entries["traits"][rows] & Trait.DICTIONARY != 0])

    def trusted_and_slips(self, words: Sequence[str]) -> Iterator[tuple[list[bytes], list[bytes]]]:
        sounds = self._sounds.tobytes()
        for start, end, slips_end, *_ in self.listed(words).tolist():
            trusted, slips = sounds[start:end], sounds[end:slips_end]
            yield (
                trusted.split(BETWEEN_VARIANTS) * (end > start),
                slips.split(BETWEEN_VARIANTS) * (slips_end > end),
            )

    def listed(self, words: Sequence[str]) -> Array:
        """The words' entries. For one that is not listed, all is zero but its `row`."""
        rows = self.table.rows(words)
        entries: Array = self._entries.take(np.where(rows < self._listed_rows, rows, -1))
        for index, word in enumerate(words if self._corrected else ()):
            entries[index] = self._corrected.get(word, entries[index])
        entries["row"] = rows
        return entries

    def completed(self, words: Sequence[str], listed: Array, wanted: Flags) -> Entries:
        """Fill in the `listed` entries of the wanted words with guesses."""
        entries, missing = listed.copy(), np.flatnonzero(wanted & (listed["end"] == 0))
        if len(missing) and not self._corrected:  # A guess may rest on a corrected word.
            rows = listed["row"][missing]
            entries.put(missing, self._entries.take(rows))
            missing = missing[rows < 0]
        sounds: Sequence[bytes] = ()
        if guesses := self._guess_all(picked(words, missing)):
            sounds, *rest = zip(*guesses, strict=True)
            bounds = len(self._sounds) + offsets(list(map(len, sounds)))
            columns = bounds[:-1], bounds[1:], bounds[1:], *rest
            for name, column in zip(entries.dtype.names or (), columns, strict=False):
                entries[name][missing] = column
        return Entries(entries, self._sounds, np.frombuffer(b"".join(sounds), np.uint8))

    def _guess_all(self, words: Sequence[str]) -> list[Guessed]:
        return self._remembered.of(words, self.guess_anew)

    def guess_anew(self, words: Sequence[str]) -> list[Guessed]:
        return [self._guessed(word, self._pronounce(word, self._listed)) for word in words]

    def _entry(self, word: str) -> _Entry | None:
        if word in self._corrected:
            return self._corrected[word]
        row = self.table.row(word)
        return self._entries.item(row) if 0 <= row < self._listed_rows else None

    def _listed(self, word: str) -> list[bytes]:
        """Guessing a word asks this for many spellings, most of which are not listed."""
        if word in self._corrected:
            start, end = self._corrected[word][:2]
        elif 0 <= (row := self.table.row(word)) < self._listed_rows:
            start, end = self._fields[row, 0], self._fields[row, 1]
        else:
            return []
        return self._sounds.data[start:end].tobytes().split(BETWEEN_VARIANTS)

    def _guessed(self, word: str, guess: Guess) -> Guessed:
        variants, spelling_of = guess
        sounds = BETWEEN_VARIANTS.join(variants)
        if spelling_of and (entry := self._entry(spelling_of)):
            return sounds, entry[3] & ~KNOWN, entry[4], entry[5]
        return sounds, Trait.NUMBER | Trait.COMMON if is_figure(word) else Trait.GUESSED, 0, 0
