"""The few pieces whose neighbours say what they are: `to LA`, `5 am`, `10 000`, `3. Mai`."""

from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ....runtime.kernel import Ints, kernel, unsigned
from ..lazy import lazy
from ..utf8 import bytes_of
from .roman import NUMERALS, OF_RULER, RULERS, as_word

PUNCTUATION = ".,!?;:\"'()-"
# Initials in capitals, and words in lower case or when all around them is shouted too.
_INITIALS = frozenset(
    "LA US ID AI AD OD PA ER GI ET UN EU DA PO PE OT MIA MIT RIP ADD UPS SAT LAX".split()
)
_SCALES = "thousand million billion trillion mil".split()
_MONEY = "dollar dollars bucks pounds euros".split()
_UNITS = "am mm oz ft".split()
_AFTER_NUMBER = {
    spelling
    for word in _SCALES + _MONEY + _UNITS
    for spelling in (word, word.title(), word.upper())
}
# A year is an ordinal, in the case of the Russian word for "year" that follows it.
_YEAR_ENDINGS = {"год": "й", "году": "м", "года": "го", "годом": "м", "годах": "х", "годов": "х"}
_GROUPS = {f"{number:03}" for number in range(1000) if number < 100 or number % 10 == 0}
_ORDINALS = set(map(str, range(1, 101)))
ORDINAL_DOT = "\u2024"  # stands for the dot of `3. Mai`, which is part of its word
# `XXX` is seldom a number. In small letters, only those count that look like nothing else.
_ROMAN = {one: as_word(one) for one in NUMERALS if len(one) > 1 and one != "XXX"}
_ROMAN |= {one.lower(): _ROMAN[one] for one in NUMERALS if len(one) > 2 and len(set(one)) > 1}
_ROMAN |= {"Ier": "1er", "Ière": "1re"} | {
    one + ending: f"{NUMERALS[one]}e"
    for one in NUMERALS
    for ending in ("e", "è", "ème", "eme")
    if len(one) > 1 or ending == "ème"
}
_BEFORE_DRIP = "a an the my your his her that this".split()
_ALWAYS, _IF_AFTER_NUMBER, _IF_DOTTED, _NEXT = 1, 2, 4, 8
_DOT, _ZERO, _NINE, _I, _V, _X = b".09IVX"
_NUMBER = lazy(r"(\W*?)([$£€]?)(\d[\d.,:]*)(?<=\d)")
_HOUR = lazy(r"(?:0?[1-9]|1[0-2])(?:[:.]\d\d)?")
_NOUN = lazy("[A-ZÄÖÜ][a-zäöü]{2}")
# The digits before a group of three, and that group. `100 200 300` is no one number.
_THOUSANDS = lazy(r"\W*(?:[1-9]\d* 0\d\d|[1-9] \d\d0|[1-9]\d 500)(?:\W*|[$£€₽]\W*)")


def reread(before: str, piece: str, after: str) -> tuple[str, str]:
    """The first two of three neighbours, respelled so that each can be read alone."""
    word, is_shouted = piece.strip(PUNCTUATION), (before + after).isupper()
    if word in _INITIALS:
        return before, piece if is_shouted else piece.replace(word, ".".join(word))
    if word in NUMERALS or word in _ROMAN:
        return before, piece.replace(word, _numeral(before, word, after, is_shouted))
    if word.rstrip("$£€₽") in _GROUPS and _THOUSANDS.fullmatch(f"{before} {piece}"):
        return "", before + piece
    if piece.endswith(f"{word}.") and after[:1].isalpha() and word in _ORDINALS:
        return before, piece[:-1] + ORDINAL_DOT
    if word in _YEAR_ENDINGS and len(before) == 4 and before.isdecimal():
        return f"{before}-{_YEAR_ENDINGS[word]}", piece
    if word not in _AFTER_NUMBER or not piece.startswith(word):
        return before, piece
    if not (number := _NUMBER.fullmatch(before)):
        return before, piece
    opening, currency, digits = number.groups()
    if word.lower() == "am":
        is_german = piece == "am" and _NOUN.match(after)  # um 5 am Morgen
        is_time = _HOUR.fullmatch(digits) and not is_german
        return before, f"{piece[0]}.{piece[1:]}" if is_time else piece
    if word.lower() in _MONEY:
        return opening + digits, piece
    return ("", before + piece) if currency or word.lower() in _UNITS else (before, piece)


def _numeral(before: str, word: str, after: str, is_shouted: bool) -> str:
    """`I` may be the pronoun, `VI` a shouted word, and `an IV` is initials."""
    if word in NUMERALS and before in RULERS:
        return word if word == "I" and after.isascii() and after else as_word(word) + OF_RULER
    is_word = (is_shouted and word == "VI") or (word == "IV" and before in _BEFORE_DRIP)
    return word if is_word else _ROMAN.get(word, word)


def reread_line(line: str) -> list[str]:
    """A piece for each of `line.split()`. One that has joined the next is empty."""
    pieces = ["", *line.split(), ""]
    for at in range(1, len(pieces) - 1):
        pieces[at - 1 : at + 1] = reread(*pieces[at - 1 : at + 2])
    return pieces[1:-1]


@cache
def _telling() -> tuple[pa.Array, Ints]:
    """The words at which a piece may have to be reread; and a bit for each one's kind."""
    groups = [group + sign for group in _GROUPS for sign in ("", *"$£€₽")]
    kinds: dict[str, int] = {}
    for kind, words in (
        (_ALWAYS, [*_INITIALS, *_ROMAN]),
        (_IF_AFTER_NUMBER, [*_AFTER_NUMBER, *_YEAR_ENDINGS, *groups]),
        (_IF_DOTTED, _ORDINALS),
        (_NEXT, RULERS),
    ):
        kinds |= {word: kinds.get(word, 0) | kind for word in words}
    return pa.array(list(kinds)), np.array([*kinds.values(), 0], np.uint8)


def _places(distinct: pa.Array, ids: Ints) -> Ints:
    """Where `reread` may change something."""
    words, bits = _telling()
    kinds = bits[np.asarray(pc.index_in(pc.ascii_trim(distinct, PUNCTUATION), words).fill_null(-1))]
    places = np.empty(len(ids), np.int32)
    return places[: _find_places(*bytes_of(distinct), kinds, ids, places)]


@kernel
def _find_places(text: Ints, bounds: Ints, kinds: Ints, ids: Ints, places: Ints) -> int:
    count = before = 0
    for at in range(len(ids)):
        kind = kinds[unsigned(ids[at])]
        if kind | before & _NEXT:
            first, end = bounds[ids[at]], bounds[ids[at] + 1]
            wanted = _ALWAYS | _IF_DOTTED * (first < end and text[end - 1] == _DOT)
            if at and bounds[ids[at - 1] + 1]:
                wanted |= _IF_AFTER_NUMBER * (_ZERO <= text[bounds[ids[at - 1] + 1] - 1] <= _NINE)
            letter = text[first] if before & _NEXT and first < end else 0
            if kind & wanted or letter in (_I, _V, _X):
                places[count], count = at, count + 1
        before = kind
    return count


def reread_pieces(pieces: pa.DictionaryArray, line_pieces: Ints) -> pa.DictionaryArray:
    """As `reread_line`, for the interned pieces of many lines."""
    distinct, ids = pieces.dictionary, np.asarray(pieces.indices)
    if not len(places := _places(distinct, ids)):
        return pieces
    lines = np.searchsorted(line_pieces, places, side="right")
    around = np.add.outer(places, [-1, 0, 1])
    is_inside = (around >= line_pieces[lines - 1, None]) & (around < line_pieces[lines, None])
    written = distinct.take(ids.take(around.ravel(), mode="clip")).to_pylist()
    neighbours = zip(written[::3], written[1::3], written[2::3], strict=True)
    changed: dict[int, str] = {}
    for at, (has_before, _, has_after), (before, piece, after) in zip(
        places.tolist(), is_inside.tolist(), neighbours, strict=True
    ):
        before = changed.get(at - 1, before) if has_before else ""
        new_before, new = reread(before, piece, after if has_after else "")
        if new_before != before:
            changed[at - 1] = new_before
        if new != piece:
            changed[at] = new
    if not changed:
        return pieces
    ids = ids.copy()
    added = pa.array(list(changed.values())).dictionary_encode()
    ids[list(changed)] = len(distinct) + np.asarray(added.indices)
    distinct = pa.concat_arrays([distinct, added.dictionary])
    return pa.DictionaryArray.from_arrays(pa.array(ids), distinct, safe=False)


def with_plain_dots(pieces: pa.DictionaryArray, first: int) -> pa.DictionaryArray:
    """Those who read punctuation must see an ordinal's dot. `first` is the first reread piece."""
    distinct = pieces.dictionary
    if first == len(distinct):
        return pieces
    plain = pa.concat_arrays(
        [distinct[:first], pc.replace_substring(distinct[first:], ORDINAL_DOT, ".")]
    )
    return pa.DictionaryArray.from_arrays(pieces.indices, plain, safe=False)
