"""Pronounces a word that the lexicon lacks, from a known word where it can."""

import re
import unicodedata
from collections.abc import Callable, Iterator

from ..lexicon import Find, Guess
from ..phonemes import FIRST_VOWEL, PRIMARY, vowels_of
from .g2p import predict_phonemes
from .numbers import as_ordinal, say_number
from .phonemes import encode, with_primary
from .word_lists import LETTER_NAMES

SoundChange = Callable[[bytes], bytes]

_LONGEST_DERIVED = 40
_VOICELESS, _HISSING = encode("P T K F TH S SH CH"), encode("S Z SH ZH CH JH")
_S, _Z, _T, _D, _N, _NG, _UH = (encode(name) for name in ("S", "Z", "T", "D", "N", "NG", "AH0"))
_IZ, _ID, _ER = encode("IH0 Z"), encode("IH0 D"), encode("ER0")
_LETTERS = {letter: encode(name) for letter, name in LETTER_NAMES.items()}
_NUMBER_OR_LETTERS = re.compile(r"(\d+(?:,\d+)*(?:\.\d+)?)(?:(st|nd|rd|th)$|('?s)$)?|([a-z']+)")
_STRETCH = re.compile(r"(.)\1+")
_SOUNDED = re.compile("[a-z0-9]")
_VOWEL_LETTER = re.compile("[aeiouy]")


def _plural(sounds: bytes) -> bytes:
    return sounds + (_IZ if sounds[-1] in _HISSING else _S if sounds[-1] in _VOICELESS else _Z)


def _past(sounds: bytes) -> bytes:
    return sounds + (_ID if sounds[-1] in _T + _D else _T if sounds[-1] in _VOICELESS else _D)


def _drop_g(sounds: bytes) -> bytes:
    return sounds[:-1] + _N if sounds.endswith(_NG) else sounds


def _drop_r(sounds: bytes) -> bytes:
    return sounds[:-1] + _UH if sounds.endswith(_ER) else sounds


def _adding(arpabet: str) -> SoundChange:
    ending = encode(arpabet)
    return lambda sounds: sounds + ending


# Written ending, the ending of the standard spelling, and what happens to the sound.
_RESPELLINGS: list[tuple[str, str, SoundChange]] = [
    ("in", "ing", _drop_g),
    ("'d", "ed", bytes),
    ("'s", "", _plural),
    ("z", "s", bytes),
    ("a", "er", _drop_r),
    ("ah", "er", _drop_r),
    ("nt", "n't", bytes),
]
_SUFFIXES: list[tuple[str, SoundChange]] = [
    ("'s", _plural), ("s", _plural), ("es", _plural), ("z", _plural), ("'d", _past), ("ed", _past),
    ("'t", _adding("T")), ("'ll", _adding("AH0 L")), ("'ve", _adding("AH0 V")),
    ("'re", _adding("ER0")), ("'st", _adding("S T")), ("ing", _adding("IH0 NG")),
    ("in", _adding("IH0 N")), ("er", _adding("ER0")), ("est", _adding("AH0 S T")),
    ("eth", _adding("AH0 TH")), ("ly", _adding("L IY0")), ("y", _adding("IY0")),
    ("ie", _adding("IY0")), ("ness", _adding("N AH0 S")), ("less", _adding("L AH0 S")),
    ("ful", _adding("F AH0 L")), ("ish", _adding("IH0 SH")),
]  # fmt: skip


def guess(word: str, find: Find) -> Guess:
    """`find` gives a known word's pronunciations. A word in another script gets none."""
    if not word.isascii():
        word = unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode().lower()
        if found := find(word):
            return Guess(found, word)
    if not _SOUNDED.search(word):
        return Guess([])
    if any(map(str.isdigit, word)):
        return Guess([_with_numbers(word, find)])
    if "." in word:
        return Guess([_spelled(word)])
    for spelling, change in _standard_spellings(word):
        if found := find(spelling):
            return Guess([change(sounds) for sounds in found], spelling)
    word = re.sub(r"(.)\1{2,}", r"\1\1", word).replace("*", "u", 1).replace("*", "")
    if len(word) <= _LONGEST_DERIVED and (found := _derived(word, find) or _compound(word, find)):
        return Guess(found)
    letters = word.replace("'", "")
    if not _VOWEL_LETTER.search(letters):
        letters = letters.replace("rr", "ur", 1)  # skrrt, brr
    sounds = predict_phonemes(letters) if _VOWEL_LETTER.search(letters) else b""
    return Guess([with_primary(sounds) if vowels_of(sounds) else _spelled(letters)])


def _standard_spellings(word: str) -> Iterator[tuple[str, SoundChange]]:
    spellings = [word]
    if _STRETCH.search(word):
        # Two letters may be the word's own; three or more are a stretch.
        spellings += [re.sub(r"(.)\1{2,}", kept, word) for kept in (r"\1", r"\1\1")]
        spellings.append(re.sub(r"(.)\1+$", r"\1", spellings[1]))
        if spellings[1] != word:
            spellings.append(_STRETCH.sub(r"\1", word))
            if len(spellings[1]) > 2:  # "goood" is rather "good" than "god"; "sooo" is "so".
                spellings[1:3] = spellings[2], spellings[1]
    for spelling in dict.fromkeys(spellings):
        if spelling != word:
            yield spelling, bytes
        for written, standard, change in _RESPELLINGS:
            if spelling.endswith(written) and len(spelling) > len(written) + (written != "'s"):
                yield spelling.removesuffix(written) + standard, change
    if "'" in word:
        yield word.replace("'", "e"), bytes
        yield word.replace("'", ""), bytes


def _derived(word: str, find: Find, again: bool = True) -> list[bytes]:
    for suffix, change in _SUFFIXES:
        stem = word.removesuffix(suffix)
        if stem == word or len(stem) < (2 if suffix[0] == "'" else 3):
            continue
        stems = [stem]
        if suffix[0] in "eiy'":
            stems = [stem[:-1], stem] if stem[-1] == stem[-2] else [stem + "e", stem]
        if stem.endswith("i"):
            stems.append(stem[:-1] + "y")
        found = next(filter(None, map(find, stems)), [])
        if not found and again and change is _plural:
            found = _derived(stem, find, again=False)
        if found:
            return [change(sounds) for sounds in found]
    return []


def _compound(word: str, find: Find) -> list[bytes]:
    for cut in sorted(range(3, len(word) - 3), key=lambda cut: abs(2 * cut - len(word))):
        if (last := find(word[cut:])) and (first := find(word[:cut])):
            return [first[0] + _weakened(sounds) for sounds in last]
    return []


def _weakened(sounds: bytes) -> bytes:
    return bytes(code - (code >= FIRST_VOWEL and code & 3 == PRIMARY) for code in sounds)


def _spelled(letters: str) -> bytes:
    return b"".join(_LETTERS.get(letter, b"") for letter in letters)


def _with_numbers(word: str, find: Find) -> bytes:
    said = []
    for digits, ordinal, plural, letters in _NUMBER_OR_LETTERS.findall(word):
        words = [letters] if letters else say_number(digits)
        for spoken in as_ordinal(words) if ordinal else words:
            said += (find(spoken) or guess(spoken, find).variants)[:1]
        if plural:
            said[-1] = _plural(said[-1])
    return b"".join(said)
