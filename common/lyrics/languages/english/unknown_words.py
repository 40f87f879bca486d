"""Pronounces a word that the lexicon lacks, from a known word where it can."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import groupby, product
from typing import Any, TypeVar

from ...text.lazy import lazy
from ...text.tokens.masks import unmasked
from ...text.tokens.roman import DIGITS, split_numeral
from ..lexicon.lexicon import Find, Guess
from ..phonology.phonemes import vowels_of
from .abbreviations import INITIALISMS, SIGN_NAMES, is_initialism, spelled
from .g2p import predict_all
from .numbers import PLURAL, say_figure, say_roman
from .phonemes import weakened, with_primary
from .sound_changes import SoundChange, adding, drop_g, drop_r, past, plural, without_vowel

Zipf = Callable[[str], float]  # how common a listed word is
_Rule = TypeVar("_Rule", bound=tuple[Any, ...])

_LONGEST_DERIVED = 40
_STRETCH = lazy(r"(.)\1\1|([aiuhyw])\2|^(.)\3|(.)\4$|ee|oo")
_DRAWN_OUT, _DOUBLED = lazy(r"(.)\1\1+"), lazy(r"([aiuhyw]|^.)\1|(.)\2$")
_MOST_STRETCHES = 5
_NOT_READ = lazy("[^\x00-\x7f£€¥₽¢°]+")
_LOOK_ALIKES = str.maketrans("$@!013457", "saioieast")
_EIGHT = lazy("(gr|str|sk|h|l|m|w)8(e?r|ing?|[sdz])?")  # gr8, l8r
_SOUNDED = lazy("[a-z0-9]")
_VOWEL_LETTER, _VOWEL_RUN = lazy("[aeiouy]"), lazy("(?!e[sd]?$)[aeiouy]+")
_DROPPED = lazy("'(?=r|n[a-z]|(?<=[lv]')n)")


# Written ending, the ending of the standard spelling, and what happens to the sound.
_RESPELLINGS: list[tuple[str, str, SoundChange]] = [
    ("in", "ing", drop_g),
    ("'d", "ed", bytes),
    ("'s", "", plural),
    ("z", "s", bytes),
    ("a", "er", drop_r),
    ("ah", "er", drop_r),
    ("nt", "n't", bytes),
]
_SUFFIXES: list[tuple[str, SoundChange]] = [
    ("'s", plural), ("s", plural), ("es", plural), ("z", plural), ("'d", past), ("ed", past),
    ("'t", adding("T")), ("'ll", adding("AH0 L")), ("'ve", adding("AH0 V")),
    ("'re", adding("ER0")), ("'st", adding("S T")), ("ing", adding("IH0 NG")),
    ("in", adding("IH0 N")), ("er", adding("ER0")), ("est", adding("AH0 S T")),
    ("eth", adding("AH0 TH")), ("ly", adding("L IY0")), ("y", adding("IY0")),
    ("ie", adding("IY0")), ("ness", adding("N AH0 S")), ("less", adding("L AH0 S")),
    ("ful", adding("F AH0 L")), ("ish", adding("IH0 SH")),
]  # fmt: skip


def _by_last_letter(rules: list[_Rule]) -> Mapping[str, list[_Rule]]:
    lasts = {rule[0][-1] for rule in rules}
    return {last: [rule for rule in rules if rule[0][-1] == last] for last in lasts}


_RESPELLINGS_OF, _SUFFIXES_OF = _by_last_letter(_RESPELLINGS), _by_last_letter(_SUFFIXES)


def guess(word: str, find: Find, zipf: Zipf) -> Guess:
    return guess_all([word], find, zipf)[0]


def guess_all(words: Sequence[str], find: Find, zipf: Zipf) -> list[Guess]:
    """`find` gives a known word's pronunciations. A word in another script gets none."""
    found = [_by_rule(word, find, zipf) for word in words]
    rest = [one for one in found if isinstance(one, str)]
    sounded = map(_sounded_out, rest, predict_all(list(map(_readable, rest))))
    return [Guess([next(sounded)]) if isinstance(one, str) else one for one in found]


def _by_rule(word: str, find: Find, zipf: Zipf) -> Guess | str:
    """Or else the spelling that is left to be sounded out."""
    if word in SIGN_NAMES:
        return Guess(find(SIGN_NAMES[word]), SIGN_NAMES[word])
    if not word.isascii():
        if word[0] in DIGITS and (numeral := split_numeral(word))[0]:
            return Guess([_said(say_roman(*numeral), find, zipf)])
        word = _NOT_READ.sub("", unicodedata.normalize("NFKD", word).replace("⁄", "/")).lower()
        if not word:
            return Guess([])
        if found := find(word):
            return Guess(found, word)
    if not word.isalpha():
        if "*" in word:
            word = _behind_mask(word, find, zipf)
        elif word[1:2].isalpha() or word[:1].isalpha():
            word = _respelled(word, find)
        if found := find(word):
            return Guess(found, word)
    if not _SOUNDED.search(word):
        return Guess([])
    if not word.isalpha() and any(map(str.isdigit, word)):
        return Guess(list(dict.fromkeys(_said(words, find, zipf) for words in say_figure(word))))
    if initials := _initials(word, find):
        return Guess([initials])
    for spelling, change in _standard_spellings(word, zipf):
        if found := find(spelling):
            return Guess([change(sounds) for sounds in found], spelling)
    word = _DRAWN_OUT.sub(r"\1\1", word) if _DRAWN_OUT.search(word) else word
    if len(word) <= _LONGEST_DERIVED and (found := _derived(word, find) or _compound(word, find)):
        return Guess(found)
    return word


def _letters(word: str) -> str:
    letters = word.replace("'", "")
    return letters if _VOWEL_LETTER.search(letters) else letters.replace("rr", "ur", 1)  # skrrt


def _readable(word: str) -> str:
    """What the network reads of a word: nothing, if its letters are said by their names."""
    letters = _letters(word)
    return letters if _VOWEL_LETTER.search(letters) and not is_initialism(letters) else ""


def _sounded_out(word: str, predicted: bytes) -> bytes:
    if vowels_of(predicted):
        return with_primary(predicted)
    # `dvds` is a plural, and `cbs` is not.
    is_plural, letters = word.endswith("'s") or (word[-1] == "s" and len(word) > 3), _letters(word)
    return plural(spelled(letters[:-1])) if is_plural and letters[:-1] else spelled(letters)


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
    return sounds if stem == word or not sounds else plural(sounds)


def _standard_spellings(word: str, zipf: Zipf) -> Iterator[tuple[str, SoundChange]]:
    for spelling in _unstretched(word, zipf):
        if spelling != word:
            yield spelling, bytes
        for written, standard, change in _RESPELLINGS_OF.get(spelling[-1], ()):
            if spelling.endswith(written) and len(spelling) > len(written) + (written != "'s"):
                yield spelling.removesuffix(written) + standard, change
    if "aer" in word:  # An old spelling: `faeries`.
        yield word.replace("aer", "air"), bytes
    if "'" in word:
        dropped = _DROPPED.search(word)
        later = len(_VOWEL_RUN.findall(word[dropped.end() :])) if dropped else 0
        yield word.replace("'", "e"), partial(without_vowel, later) if dropped else bytes
        yield word.replace("'", ""), bytes


def _unstretched(word: str, zipf: Zipf) -> list[str]:
    """The spellings with each repeated letter written once or twice, the likeliest first."""
    if not _STRETCH.search(word):
        return [word]
    if not _DRAWN_OUT.search(word):
        # Two letters are mostly the word's own, but for those that English does not double.
        return [word, _DOUBLED.sub(lambda pair: pair[0][0], word)]
    runs = ["".join(run) for _, run in groupby(word)]
    if sum(len(run) > 1 for run in runs) > _MOST_STRETCHES:
        return ["".join(run[0] for run in runs)]
    spellings = map("".join, product(*(dict.fromkeys([run[:2], run[0]]) for run in runs)))
    return sorted(spellings, key=zipf, reverse=True)


def _derived(word: str, find: Find, again: bool = True) -> list[bytes]:
    for suffix, change in _SUFFIXES_OF.get(word[-1], ()):
        stem = word.removesuffix(suffix)
        if stem == word or len(stem) < (2 if suffix[0] == "'" else 3):
            continue
        stems = [stem]
        if suffix[0] in "eiy'":
            stems = [stem[:-1], stem] if stem[-1] == stem[-2] else [stem + "e", stem]
        if stem.endswith("i"):
            stems.append(stem[:-1] + "y")
        found = next(filter(None, map(find, stems)), [])
        if not found and again and change is plural:
            found = _derived(stem, find, again=False)
        if found:
            return [change(sounds) for sounds in found]
    return []


def _compound(word: str, find: Find) -> list[bytes]:
    for cut in _cuts(len(word)):
        if (last := find(word[cut:])) and (first := find(word[:cut])):
            return [first[0] + weakened(sounds) for sounds in last]
    return []


@cache
def _cuts(length: int) -> list[int]:
    return sorted(range(3, length - 3), key=lambda cut: abs(2 * cut - length))


def _said(words: list[str], find: Find, zipf: Zipf) -> bytes:
    sounds = b""
    for word in words:
        if word == PLURAL:
            sounds = plural(sounds)
        else:
            sounds += b"".join((find(word) or guess(word, find, zipf).variants)[:1])
    return sounds
