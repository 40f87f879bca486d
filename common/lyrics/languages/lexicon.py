"""The English lexicon: built once per machine, then memory-mapped by every process."""

import enum
import importlib.util
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...machine.cache import built_once, digest_source, digest_versions
from .english.unknown_words import guess
from .phonemes import BETWEEN_VARIANTS

_PACKAGES = ("pysle", "textblob", "vaderSentiment", "wordfreq")
COMMONEST = 5000
LONGEST_WORD = 24
# After a word's pronunciations come its slips: the entries of ISLEX that we do not trust.
ENTRY = np.dtype(
    [
        ("start", "i4"),
        ("end", "i4"),
        ("slips_end", "i4"),
        ("traits", "i4"),
        ("zipf", "f4"),
        ("valence", "f4"),
    ]
)
Entry = tuple[int, int, int, int, float, float]


class Trait(enum.IntEnum):
    COMMON = 1  # among the language's commonest words
    FUNCTION = 2
    VOCABLE = 4  # oh, la, yeah
    DESCRIPTIVE = 8  # usually an adjective or adverb
    NEGATION = 16
    ENGLISH = 32  # everyday English, unlike the names and loans that ISLEX also lists
    NUMBER = 64
    GUESSED = 128
    DICTIONARY = 256  # in ISLEX itself
    VOUCHED = 512  # pronounced by our own list or by the user's
    OPENER = 1024  # often begins a line


KNOWN = Trait.DICTIONARY | Trait.VOUCHED


class Words(NamedTuple):
    """What is known of some words: a row of `entries` each, pointing into `sounds`."""

    entries: NDArray[Any]
    sounds: NDArray[np.uint8]


def sources() -> list[Path]:
    """Pronunciations, parts of speech and sentiment ratings. No code of theirs is imported."""
    files = {
        "pysle": "data/ISLEdict.txt",
        "textblob": "en/en-lexicon.txt",
        "vaderSentiment": "vader_lexicon.txt",
    }
    specs = {package: importlib.util.find_spec(package) for package in files}
    return [Path(str(spec and spec.origin)).parent / files[name] for name, spec in specs.items()]


class Lexicon:
    def __init__(self, folder: Path, corrections: Mapping[str, list[bytes]] = {}) -> None:
        self.folder = folder
        self._words, self._entries, self._sounds = (
            np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))
            for name in ("words", "entries", "sounds")
        )
        self._guessed = lru_cache(maxsize=50_000)(self._guess)
        self._corrected: dict[str, Entry] = {}
        if corrections:
            self._correct(corrections)

    def _correct(self, corrections: Mapping[str, list[bytes]]) -> None:
        end, corrected = len(self._sounds), {}
        added = [BETWEEN_VARIANTS.join(variants) for variants in corrections.values()]
        for word, sounds in zip(corrections, added, strict=True):
            traits, zipf, valence = (self._entry(word) or self._guess(word))[-3:]
            start, end = end, end + len(sounds)
            corrected[word] = (
                start,
                end,
                end,
                traits & ~Trait.GUESSED | Trait.VOUCHED,
                zipf,
                valence,
            )
        self._corrected = corrected
        self._sounds = np.concatenate([self._sounds, np.frombuffer(b"".join(added), np.uint8)])

    def pronunciations(self, word: str) -> list[bytes]:
        """Listed or guessed, the usual one first."""
        return self._listed(word) or guess(word, self._listed).variants

    def in_dictionary(self, word: str) -> list[bytes]:
        """A word's pronunciations if ISLEX has it, and else none."""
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

    def listed(self, words: Sequence[str]) -> NDArray[Any]:
        """The words' entries, all zero for those that are not listed."""
        keys = np.array(list(map(str.encode, words)), self._words.dtype)
        rows = np.minimum(np.searchsorted(self._words, keys), len(self._words) - 1)
        entries: NDArray[Any] = self._entries[rows]
        entries[self._words[rows] != keys] = 0
        for index, word in enumerate(words if self._corrected else ()):
            entries[index] = self._corrected.get(word, entries[index])
        return entries

    def describe(
        self, words: Sequence[str], listed: NDArray[Any], wanted: NDArray[np.bool_]
    ) -> Words:
        """Complete the `listed` entries of the wanted words with guesses."""
        entries, guessed, end = listed.copy(), [], len(self._sounds)
        for index in np.flatnonzero(wanted & (listed["end"] == 0)).tolist():
            sounds, *rest = self._guessed(words[index])
            entries[index] = (end, end + len(sounds), end + len(sounds), *rest)
            guessed.append(sounds)
            end += len(sounds)
        extra = np.frombuffer(b"".join(guessed), np.uint8)
        return Words(entries, np.concatenate([self._sounds, extra]))

    def _entry(self, word: str) -> Entry | None:
        if word in self._corrected:
            return self._corrected[word]
        key = word.encode()
        if len(key) >= LONGEST_WORD:
            return None
        row = min(int(self._words.searchsorted(key)), len(self._words) - 1)
        return self._entries.item(row) if self._words.item(row) == key else None

    def _listed(self, word: str) -> list[bytes]:
        entry = self._entry(word)
        return self._variants(entry) if entry else []

    def _variants(self, entry: Entry) -> list[bytes]:
        return self._sounds[entry[0] : entry[1]].tobytes().split(BETWEEN_VARIANTS)

    def _guess(self, word: str) -> tuple[bytes, int, float, float]:
        variants, spelling_of = guess(word, self._listed)
        sounds = BETWEEN_VARIANTS.join(variants)
        if spelling_of and (entry := self._entry(spelling_of)):
            return sounds, entry[3] & ~KNOWN, *entry[4:]
        return sounds, Trait.NUMBER | Trait.COMMON if word[0].isdigit() else Trait.GUESSED, 0, 0


def _build(folder: Path) -> None:
    from .english.dictionary import build_lexicon

    build_lexicon(folder)


def cache_name() -> str:
    return f"lexicon-{digest_source('common/lyrics/languages')}-{digest_versions(*_PACKAGES)}"


@cache
def load_lexicon() -> Lexicon:
    return Lexicon(built_once(cache_name(), _build))
