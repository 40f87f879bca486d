"""Pronounces a word that the lexicon lacks, from a known word where it can."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import groupby, product

from ...text.masks import unmasked
from ..lexicon import Find, Guess
from ..phonemes import vowels_of
from .abbreviations import INITIALISMS, SIGN_NAMES, is_initialism, spelled
from .g2p import predict_phonemes
from .numbers import PLURAL, say_figure
from .phonemes import encode, weakened, with_primary

SoundChange = Callable[[bytes], bytes]
Zipf = Callable[[str], float]  # how common a listed word is

_LONGEST_DERIVED = 40
_VOICELESS, _HISSING = encode("P T K F TH S SH CH"), encode("S Z SH ZH CH JH")
_S, _Z, _T, _D, _N, _NG, _UH = (encode(name) for name in ("S", "Z", "T", "D", "N", "NG", "AH0"))
_IZ, _ID, _ER = encode("IH0 Z"), encode("IH0 D"), encode("ER0")
_STRETCH = re.compile(r"(.)\1\1|([aiuhyw])\2|^(.)\3|(.)\4$|ee|oo")
_MOST_STRETCHES = 5
_NOT_READ = re.compile("[^\x00-\x7f£€¥₽¢°]")
_LOOK_ALIKES = str.maketrans("$@!013457", "saioieast")
_EIGHT = re.compile("(gr|str|sk|h|l|m|w)8(e?r|ing?|[sdz])?")  # gr8, l8r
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


def guess(word: str, find: Find, zipf: Zipf) -> Guess:
    """`find` gives a known word's pronunciations. A word in another script gets none."""
    if word in SIGN_NAMES:
        return Guess(find(SIGN_NAMES[word]), SIGN_NAMES[word])
    if not word.isascii():
        word = _NOT_READ.sub("", unicodedata.normalize("NFKD", word).replace("⁄", "/")).lower()
        if found := find(word):
            return Guess(found, word)
    if "*" in word:
        word = _behind_mask(word, find, zipf)
    elif word[1:2].isalpha() or word[:1].isalpha():
        word = _respelled(word, find)
    if found := find(word):
        return Guess(found, word)
    if not _SOUNDED.search(word):
        return Guess([])
    if any(map(str.isdigit, word)):
        return Guess(list(dict.fromkeys(_said(words, find, zipf) for words in say_figure(word))))
    if initials := _initials(word, find):
        return Guess([initials])
    for spelling, change in _standard_spellings(word, zipf):
        if found := find(spelling):
            return Guess([change(sounds) for sounds in found], spelling)
    return Guess(_sounded_out(re.sub(r"(.)\1{2,}", r"\1\1", word), find))


def _sounded_out(word: str, find: Find) -> list[bytes]:
    if len(word) <= _LONGEST_DERIVED and (found := _derived(word, find) or _compound(word, find)):
        return found
    letters = word.replace("'", "")
    if not _VOWEL_LETTER.search(letters):
        letters = letters.replace("rr", "ur", 1)  # skrrt, brr
    is_word = _VOWEL_LETTER.search(letters) and not is_initialism(letters)
    sounds = predict_phonemes(letters) if is_word else b""
    if vowels_of(sounds):
        return [with_primary(sounds)]
    # `dvds` is a plural, and `cbs` is not.
    is_plural = word.endswith("'s") or (word[-1] == "s" and len(word) > 3)
    return [_plural(spelled(letters[:-1])) if is_plural and letters[:-1] else spelled(letters)]


def _behind_mask(word: str, find: Find, zipf: Zipf) -> str:
    if word.endswith("'s"):
        return _behind_mask(word[:-2], find, zipf) + "'s"
    shown = word.replace("*", "")
    if word.startswith("****"):
        return "uh" if not shown else unmasked(f"fuck{shown}") or shown  # a beat with no rhyme
    if found := unmasked(word):
        return found
    if word.count("*") <= 2 and word[-1] != "*":
        fillings = product("aeiou", repeat=word.count("*"))
        filled = (word.replace("*", "{}").format(*vowels) for vowels in fillings)
        if find(best := max(filled, key=zipf)):
            return best
    plain = shown if find(shown) and len(shown) > 3 else ""
    return plain or unmasked(word, exactly=False) or word.replace("*", "u", 1).replace("*", "")


def _respelled(word: str, find: Find) -> str:
    """Signs and digits may stand for letters: `ca$h`, `l0ve`, `gr8`."""
    if eight := _EIGHT.fullmatch(word):
        return eight[1] + "at" + {"r": "er", "er": "er", None: "e"}.get(eight[2], f"e{eight[2]}")
    plain = word.translate(_LOOK_ALIKES)
    if any(map(str.isdigit, word)):
        return plain if word[0].isalpha() and word[-1].isalpha() and find(plain) else word
    return plain


def _initials(word: str, find: Find) -> bytes:
    """`u.s.a`, `r&b`, and the plurals of those and of `suv`."""
    stem = word.removesuffix("'s")
    if word.endswith("s") and (word[:-1] in INITIALISMS or word[-3:-2] == "&"):
        stem = word[:-1]
    if not (stem in INITIALISMS or "." in stem or "&" in stem):
        return b""
    sides = (find(side)[0] if side in ("me", "my") else spelled(side) for side in stem.split("&"))
    sounds = find("and")[0].join(sides)
    return sounds if stem == word or not sounds else _plural(sounds)


def _standard_spellings(word: str, zipf: Zipf) -> Iterator[tuple[str, SoundChange]]:
    for spelling in _unstretched(word, zipf):
        if spelling != word:
            yield spelling, bytes
        for written, standard, change in _RESPELLINGS:
            if spelling.endswith(written) and len(spelling) > len(written) + (written != "'s"):
                yield spelling.removesuffix(written) + standard, change
    if "'" in word:
        yield word.replace("'", "e"), bytes
        yield word.replace("'", ""), bytes


def _unstretched(word: str, zipf: Zipf) -> list[str]:
    """The spellings with each repeated letter written once or twice, the likeliest first."""
    if not _STRETCH.search(word):
        return [word]
    runs = ["".join(run) for _, run in groupby(word)]
    if max(map(len, runs)) < 3:
        # Two letters are mostly the word's own, but for those that English does not double.
        return [word, re.sub(r"([aiuhyw]|^.)\1|(.)\2$", r"\1\2", word)]
    if sum(len(run) > 1 for run in runs) > _MOST_STRETCHES:
        return ["".join(run[0] for run in runs)]
    spellings = map("".join, product(*(dict.fromkeys([run[:2], run[0]]) for run in runs)))
    return sorted(spellings, key=zipf, reverse=True)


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
            return [first[0] + weakened(sounds) for sounds in last]
    return []


def _said(words: list[str], find: Find, zipf: Zipf) -> bytes:
    sounds = b""
    for word in words:
        if word == PLURAL:
            sounds = _plural(sounds)
        else:
            sounds += b"".join((find(word) or guess(word, find, zipf).variants)[:1])
    return sounds
