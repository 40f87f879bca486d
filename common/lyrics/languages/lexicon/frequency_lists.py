"""What `wordfreq` knows of the languages that have no lexicon here."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import nan
from pathlib import Path
from unicodedata import normalize
from zlib import crc32

import numpy as np

from ....runtime.arrays import Array
from ....runtime.cache import built_once, digest_files, digest_versions

SPACELESS = frozenset(["zh", "yue", "wuu", "ja", "th", "lo", "km", "my", "bo", "dz"])
NEEDS_CJK = frozenset(["zh", "ja", "ko"])
_LISTED_UNDER = {"no": "nb", "tl": "fil", "hr": "sh", "sr": "sh", "bs": "sh"}
_UNDECOMPOSED = str.maketrans({"ł": "l", "ı": "i", "ø": "o", "đ": "d", "æ": "ae", "œ": "oe"})


def can_segment(language: str, cjk: bool) -> bool:
    return cjk and language in ("zh", "ja")


def has_words(language: str, cjk: bool) -> bool:
    return language not in SPACELESS or can_segment(language, cjk)


def frequencies(code: str, wordlist: str = "best") -> dict[str, float]:
    """Zipf values, the commonest word first."""
    import wordfreq

    bands = enumerate(wordfreq.get_frequency_list(code, wordlist))
    return {word: 9 - band / 100 for band, words in bands for word in words}


def list_code(language: str) -> str:
    """The code under which `wordfreq` lists a language."""
    return _LISTED_UNDER.get(language, language)


@cache
def has_list(language: str) -> bool:
    return language in NEEDS_CJK or len(_listed(language, False)) > 0


def known_share(words: Sequence[str], language: str) -> float:
    """Of words that are listed at all, with or without their accents. NaN if there is no list."""
    listed = _listed(language, all(map(str.isascii, words)))
    if not (len(listed) and words):
        return nan
    keys = checksums([word.rpartition("'")[2].casefold() for word in words])
    return np.count_nonzero(listed.take(listed.searchsorted(keys), mode="wrap") == keys) / len(keys)


def zipf_of(word: str, language: str) -> float | None:
    """In the language's short list."""
    listed, key = _listed(language, False), crc32(word.casefold().encode())
    at = int(listed.searchsorted(np.uint32(key)))
    is_listed = at < len(listed) and listed[at] == key
    return 9 - int(_bands(language)[at]) / 100 if is_listed else None


@cache
def _bands(language: str) -> Array:
    """For each checksum, by how many hundredths its word's Zipf value is below 9."""
    return np.asarray(np.load(_folder(language) / "bands.npy"))


@cache
def _listed(language: str, without_accents: bool) -> Array:
    """The sorted checksums of a list's words."""
    name = "bare.npy" if without_accents else "words.npy"
    return np.asarray(np.load(_folder(language) / name))


@cache
def _folder(language: str) -> Path:
    """What is needed of a list is kept, as `wordfreq` is slow to import and to load one."""
    language = list_code(language)

    def write(folder: Path) -> None:
        import wordfreq

        is_listed = language in wordfreq.available_languages() and language not in NEEDS_CJK
        zipf = frequencies(language, "small") if is_listed else {}
        words, firsts = np.unique(checksums(zipf), return_index=True)
        np.save(folder / "words", words)
        bands = np.rint(100 * (9 - np.array(list(zipf.values())))).astype(np.int16)
        np.save(folder / "bands", bands[firsts])
        np.save(folder / "bare", np.unique(checksums(in_ascii(" ".join(zipf)).split())))

    return built_once(f"words-{language}-{_version()}", write)


@cache
def _version() -> str:
    return f"{digest_files([Path(__file__)])}-{digest_versions('wordfreq')}"


def in_ascii(text: str) -> str:
    """As it is typed without accents. The letters of other scripts are dropped."""
    return normalize("NFKD", text.translate(_UNDECOMPOSED)).encode("ascii", "ignore").decode()


def checksums(words: Iterable[str]) -> Array:
    return np.fromiter(map(crc32, map(str.encode, words)), np.uint32)
