"""Reads a section's label, such as `Verse 2: Ann & Bo`, as a part of the song and its singers."""

import re
from collections.abc import Callable
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from ..lazy import lazy
from ..sieve import Triggers
from .kinds import PART, misspelt_part
from .repeats import IN_LABEL, TIMES


class Role(Enum):
    PART, UNSUNG, NAMES = range(3)


class Heading(NamedTuple):
    role: Role
    part: str = ""
    names: str = ""  # as written
    is_sure: bool = True  # that they are names; a label of names alone may be any note


UNSUNG = lazy(
    r"\binstrumenta|(?<![\w-])(?:solos?|assolo|соло|проигрыш|инструментал\w*|간주|間奏|间奏)\b",
    re.IGNORECASE,
)
_CREDIT = lazy(
    r"\W*(?:(?:\w+\W+){0,3}?\w*(?:produced|directed|written|mixed|composed|arranged) by|prod\b"
    r"|produ[cz]\w+|f(?:ea)?t\b|featuring|letra d|paroles d|(?:\w+ )?songtext|текст песни|testo d"
    r"|tekst |lyrics\b|music ?:)|.*(?:가사|歌詞|歌词)",
    re.IGNORECASE,
)
_MARKS = lazy(
    rf"\(?(?<![^\s(])(?:repeat )?(?:{TIMES})(?![^\s):,])\)?|\(?\d+:\d\d(?: ?- ?\d+:\d\d)?\)?",
    re.IGNORECASE,
)
_BEFORE_NAMES = lazy(
    r"(?:\(vocals?)?[:：;]|(?:^|\s)[-–—]|\s(?:by|from|f(?:ea)?t\.?)\s", re.IGNORECASE
)
_AFTER_NAMES = lazy(r"(?:[:：(]|\s[-–—]|'s)\s*$")
# A part that is not listed, or is misspelt, still shows by its colon or its number.
_UNLISTED = lazy(r"([^\W\d][\w-]*(?P<number> \d{1,2})?)(?: ?[:：] ?(?P<names>.+))?")
_VERSE_NUMBER = lazy(r"\(?(\d\d?|[IVX]{1,4})[.):-]{1,2}|(I{1,3}|IV|VI{1,3})")
_CHORUS_SIGN = lazy(r"(?i:(?:r|rf|rfr|refr|rit|пр|прип) ?\d?[.:]{1,2}|®.*)")
_UNUSUAL = Triggers(f"(?i:^(?:{_CREDIT.pattern})|{_MARKS.pattern}|{UNSUNG.pattern}|{IN_LABEL})")
_ANYONE = "\0"  # stands for any names
_EDGES = " *_=~<>.-–—:："


@lru_cache(maxsize=16384)
def is_plain(label: str) -> bool:
    """Whether it surely names no credit, time, repeat or instrumental passage."""
    return not _UNUSUAL.found_in(label)


def read_heading(label: str, is_known: Callable[[str], bool] | None = None) -> Heading | None:
    """None for a credit. `is_known` tells the names of the song's performers."""
    heading, doubts = _read_alone(label)
    if is_known and any(map(is_known, doubts)):
        return _read(label, is_known)
    return heading


@lru_cache(maxsize=16384)
def _read_alone(label: str) -> tuple[Heading | None, list[str]]:
    """The heading where no name is known, and the names that would make a difference."""
    # Most distinct labels are a usual part with names, which need be read only once.
    part, _, names = label.partition(": ")
    if names[:1].isalnum() and names[-1] not in ":：" and _is_short_part(part) and is_plain(label):
        heading, doubts = _read_alone(f"{part}: {_ANYONE}")
        if heading and heading.names == _ANYONE:
            named = Heading(heading.role, heading.part, " ".join(names.split()), heading.is_sure)
            return named, [doubt.replace(_ANYONE, names) for doubt in doubts]
    asked: list[str] = []

    def is_known(name: str) -> bool:
        asked.append(name)
        return False

    return _read(label, is_known), list(filter(None, asked))


def _read(label: str, is_known: Callable[[str], bool]) -> Heading | None:
    if is_known(bare := label.strip(" :：")):
        return Heading(Role.NAMES, names=bare)
    if number := _VERSE_NUMBER.fullmatch(label):
        return Heading(Role.PART, f"Verse {number[1] or number[2]}")
    if _CHORUS_SIGN.fullmatch(label):
        return Heading(Role.PART, "Refrain")
    if _CREDIT.match(label):
        return None
    label = " ".join(_MARKS.sub(" ", label).split())
    if UNSUNG.search(_BEFORE_NAMES.split(label, 1)[0]):
        return Heading(Role.UNSUNG)
    part = PART.search(label)
    if not part or len(label[: part.start()].split()) > 4:
        return _read_unlisted(label.strip(" :："), is_known)
    before, after = label[: part.start()], label[part.end() :]
    if (end := _AFTER_NAMES.search(before)) or is_known(before):
        return Heading(Role.PART, part[0], before[: end.start()] if end else before)
    if start := _BEFORE_NAMES.search(after):
        names = after[start.end() :].strip()
        # `Part II: The Flood` is a movement and its title, but `Part 2: Ann` is a German verse.
        is_title = part[0].lower().startswith("part") and not part[0][-1].isdigit()
        name = re.sub(r"\([^)]*$", "", label[: part.end() + start.start()]).strip(_EDGES)
        return Heading(Role.PART, name, "" if is_title and not is_known(names) else names)
    if PART.search(after) or not after.strip(_EDGES):
        return Heading(Role.PART, label.strip(_EDGES))
    return Heading(Role.PART, label[: part.end()].strip(_EDGES), after.strip(), is_sure=False)


def _read_unlisted(label: str, is_known: Callable[[str], bool]) -> Heading:
    if found := _UNLISTED.fullmatch(label):
        part, number, names = found.groups("")
        if is_known(part):
            return Heading(Role.NAMES, names=part)
        word = part.removesuffix(number).lower()
        like = misspelt_part(word)
        if names or (like and (number or like[-1] == word[-1])):
            return Heading(Role.PART, part, names, bool(number))
    return Heading(Role.NAMES, names=label, is_sure=False)


def is_part_and_names(label: str) -> bool:
    part, colon, _ = label.partition(":")
    return bool(colon) and _is_short_part(part)


@lru_cache(maxsize=4096)
def _is_short_part(text: str) -> bool:
    return len(text.split()) < 4 and bool(PART.search(text))
