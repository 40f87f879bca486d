"""What is known of a language's words. It is built once per machine, and then memory-mapped."""

import copy
import enum
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...runtime.arrays import Array
from ...runtime.cache import built_once, digest_files, digest_versions, source_files
from ...runtime.kernel import Flags, Ints
from ..text.words import is_figure
from .phonemes import BETWEEN_VARIANTS

COMMONEST = 5000
# After a word's pronunciations come its slips: the dictionary's entries that we do not trust.
_ENTRY = np.dtype(
    [(name, "i4") for name in ("start", "end", "slips_end", "traits")]
    + [("zipf", "f4"), ("valence", "f4")]
)
_Entry = tuple[int, int, int, int, float, float]
Guessed = tuple[bytes, int, float, float]  # sounds, traits, Zipf value and valence
_ARRAYS = ("words", "entries", "sounds")
_RULES_OF_RHYME = "rhymes.py"  # the one file of a language that its lexicon does not depend on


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
    # How readily a word of one syllable is stressed, where `FUNCTION` does not tell.
    CLITIC = 1 << 20  # hardly ever: the, my
    HALF_STRESSED = 1 << 21  # on a beat only: so, what
    STRESSED = 1 << 22  # as a content word is: all
    TAKES_STRESS = 1 << 23  # from the word after it: Czech `na horách`


KNOWN = Trait.DICTIONARY | Trait.VOUCHED


class Word(NamedTuple):
    variants: list[bytes]  # its pronunciations, the usual one first
    traits: int = 0
    zipf: float = 0
    valence: float = 0  # from -1 to 1
    slips: Sequence[bytes] = ()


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


def pack(words: Mapping[str, Word]) -> tuple[Array, Array, Array]:
    """The arrays of a `Lexicon`: sorted spellings, their entries, and the sounds of all."""
    spellings = sorted(map(str.encode, words))
    variants, traits, zipf, valence, slips = zip(
        *(words[s.decode()] for s in spellings), strict=True
    )
    table = np.zeros(len(words), _ENTRY)
    table["traits"], table["zipf"], table["valence"] = traits, zipf, valence
    usual = list(map(BETWEEN_VARIANTS.join, variants))
    sounds = list(map(bytes.__add__, usual, map(BETWEEN_VARIANTS.join, slips)))
    table["slips_end"] = np.cumsum(list(map(len, sounds)))
    table["start"][1:] = table["slips_end"][:-1]
    table["end"] = table["start"] + list(map(len, usual))
    # With a byte to spare, a longer word that is cut to this width equals none of them.
    keys = np.array(spellings, f"S{max(map(len, spellings)) + 1}")
    return keys, table, np.frombuffer(b"".join(sounds), np.uint8)


def cached_arrays(
    package: Path,
    sources: Sequence[str],
    build: Callable[[], Mapping[str, Word]],
    shared: Sequence[Path] = (),
) -> list[Array]:
    """Pack a language's words once for each version of its code and of the packages it reads."""

    def write(folder: Path) -> None:
        for name, array in zip(_ARRAYS, pack(build()), strict=True):
            np.save(folder / name, array)

    own = (file for file in source_files(package) if file.name != _RULES_OF_RHYME)
    code = digest_files([Path(__file__), Path(__file__).with_name("phonemes.py"), *shared, *own])
    key = f"{code}-{digest_versions(*sources)}"
    folder = built_once(f"lexicon-{package.name}-{key}", write)
    return [np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in _ARRAYS]


class Lexicon:
    def __init__(self, arrays: Sequence[Array], pronounce: Pronouncer) -> None:
        self._words, self._entries, self._sounds = arrays
        self._pronounce = pronounce
        self._corrected: dict[str, _Entry] = {}
        self._forget_guesses()

    def corrected(self, corrections: Mapping[str, list[bytes]]) -> "Lexicon":
        """A lexicon in which these pronunciations replace the words' own."""
        added = [BETWEEN_VARIANTS.join(variants) for variants in corrections.values()]
        sounds = np.frombuffer(b"".join([self._sounds.tobytes(), *added]), np.uint8)
        lexicon, end = copy.copy(self), len(self._sounds)
        lexicon._sounds, lexicon._corrected = sounds, {}
        lexicon._forget_guesses()
        for word, own in zip(corrections, added, strict=True):
            traits, zipf, valence = (self._entry(word) or self._guess_all([word])[0])[-3:]
            start, end = end, end + len(own)
            traits = traits & ~(Trait.GUESSED | Trait.FOREIGN) | Trait.VOUCHED
            lexicon._corrected[word] = start, end, end, traits, zipf, valence
        return lexicon

    def pronunciations(self, word: str) -> list[bytes]:
        """Listed or guessed, the usual one first."""
        return self._listed(word) or self._pronounce(word, self._listed).variants

    def in_dictionary(self, word: str) -> list[bytes]:
        """A word's pronunciations if the dictionary has it, and else none."""
        entry = self._entry(word)
        return self._variants(entry) if entry and entry[3] & Trait.DICTIONARY else []

    def dictionary_words(self, rarest_zipf: float) -> list[str]:
        """The commonest first."""
        entries = self._entries
        rows = np.flatnonzero(
            (entries["traits"] & Trait.DICTIONARY != 0) & (entries["zipf"] >= rarest_zipf)
        )
        words = self._words[rows[np.argsort(-entries["zipf"][rows], kind="stable")]]
        return [word.decode() for word in words.tolist()]

    def trusted_and_slips(self, words: Sequence[str]) -> Iterator[tuple[list[bytes], list[bytes]]]:
        sounds = self._sounds.tobytes()
        for start, end, slips_end, *_ in self.listed(words).tolist():
            trusted, slips = sounds[start:end], sounds[end:slips_end]
            yield (
                trusted.split(BETWEEN_VARIANTS) * (end > start),
                slips.split(BETWEEN_VARIANTS) * (slips_end > end),
            )

    def listed(self, words: Sequence[str]) -> Array:
        """The words' entries, all zero for those that are not listed."""
        keys = np.array(list(map(str.encode, words)), self._words.dtype)
        rows = np.minimum(np.searchsorted(self._words, keys), len(self._words) - 1)
        entries: Array = self._entries[rows]
        entries[self._words[rows] != keys] = 0
        for index, word in enumerate(words if self._corrected else ()):
            entries[index] = self._corrected.get(word, entries[index])
        return entries

    def completed(self, words: Sequence[str], listed: Array, wanted: Flags) -> Entries:
        """Fill in the `listed` entries of the wanted words with guesses."""
        entries, guessed, end = listed.copy(), [], len(self._sounds)
        missing = np.flatnonzero(wanted & (listed["end"] == 0)).tolist()
        guesses = self._guess_all([words[index] for index in missing])
        for index, (sounds, *rest) in zip(missing, guesses, strict=True):
            entries[index] = (end, end + len(sounds), end + len(sounds), *rest)
            guessed.append(sounds)
            end += len(sounds)
        return Entries(entries, self._sounds, np.frombuffer(b"".join(guessed), np.uint8))

    def sound_counts(self) -> Ints:
        """How often each phoneme's code occurs, in a sample of the listed words."""
        return np.bincount(self._sounds[::7], minlength=256)

    def _forget_guesses(self) -> None:
        self._guessed = lru_cache(maxsize=50_000)(self._guess)

    def _guess_all(self, words: Sequence[str]) -> list[Guessed]:
        return list(map(self._guessed, words))

    def _entry(self, word: str) -> _Entry | None:
        if word in self._corrected:
            return self._corrected[word]
        key = word.encode()
        if len(key) >= self._words.itemsize:
            return None
        row = min(int(self._words.searchsorted(key)), len(self._words) - 1)
        return self._entries.item(row) if self._words.item(row) == key else None

    def _listed(self, word: str) -> list[bytes]:
        entry = self._entry(word)
        return self._variants(entry) if entry else []

    def _variants(self, entry: _Entry) -> list[bytes]:
        return self._sounds[entry[0] : entry[1]].tobytes().split(BETWEEN_VARIANTS)

    def _guess(self, word: str) -> Guessed:
        variants, spelling_of = self._pronounce(word, self._listed)
        sounds = BETWEEN_VARIANTS.join(variants)
        if spelling_of and (entry := self._entry(spelling_of)):
            return sounds, entry[3] & ~KNOWN, *entry[4:]
        return sounds, Trait.NUMBER | Trait.COMMON if is_figure(word) else Trait.GUESSED, 0, 0
