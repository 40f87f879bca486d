"""Finds the credits, titles and legal notices that stand before and after the lyrics."""

import re
from enum import IntEnum
from functools import lru_cache

import numpy as np
import pyarrow as pa

from ....runtime.kernel import Flags, Ints
from ..lazy import lazy
from ..sieve import Sieve
from ..utf8 import joined, matching
from . import site_text
from .roles import ASIAN_ROLE, ROLE, TECHNICAL_ROLE
from .site_text import is_site_text


class _Credit(IntEnum):
    """How sure it is that a line is a credit."""

    NO = 0
    INSIDE = 1  # between the edge of the text and a sure credit
    BESIDE = 2  # next to a sure credit, too
    AT_EDGE = 3  # among the first or last lines
    ANYWHERE = 4


_EDGE_LINES = 3
_LONGEST = 400  # characters
# A quick test, since few songs have credits. Every form that is sure holds one of these.
_SIGN = (
    r"(?i::|lyric|writer|prod\.|copyr|reserved|correct|permis|\(c\)|\(1|www|\.com|musixm)"
    "| (?:by|By|BY|at|de|di|von|par|por|-) [^a-z]|[：∶©℗ⓒ\u4e00-\ud7a3]| [–—] | [А-Я]\\."
)
_SIGNS = Sieve(_SIGN)
_FIELD = lazy(r"([^:：∶]{1,60})[:：∶] ?(.*)")
_BY = lazy(r"(.{2,60}?) (?:by|at|de|di|von|par|por|[-–—]) (.+)", re.IGNORECASE)
_UNPUNCTUATED = lazy(
    r"(?i:(?:song)?writers?(?:\(s\))?|prod\.|\(c\)|copyright(?= [(\d])) (.+)"
    r"|(?i:сл(?:ова|\.)|муз(?:ыка|\.)|стихи)(?: и \w+\.?)? ([А-Я]\. ?\w+).*"
)
_HEADING = lazy(r"(?:lyrics|songwriters?|(?:written|published) by) ?:?")
_ASIAN_FIELD = lazy(r"(?:作[词詞曲]|[编編]曲|작사|작곡|편곡)[ /／-]")
# These two are tried on the line in lower case.
_NOTICE = lazy(
    r"[©℗]|all rights reserved\W*$"
    r"|used (?:by|with) permission\W*$"
    r"|(?:all )?lyrics (?:are |is )?(?:the )?(?:property|provided for|licensed|powered by)"
    r"|lyrics (?:provided|submitted|courtesy|taken|from) .{0,20}(?:\w\.\w|musixmatch|lyricfind)"
    r"|thanks to .{1,200} for (?:adding|correcting|sending|submitting) (?:these|the) lyrics"
    r"|(?:submit|send|suggest) (?:corrections?|lyrics)\W*$|(?:add|edit|print|report) lyrics$"
    r"|(?:\S++ ){0,6}(?:https?://|www\.)\S+$|[\w-]++\.com(?:/\S*)?$|paroles de la chanson .+ par "
    r"|(?:source ?:|powered by|data from) ?(?:musixmatch|lyricfind|genius|lrclib)\b"
    r"|(?:subtitles|captions) (?:by|from) .*\.(?:org|com)\b|本?歌[曲词詞][来來]自"
)
_PART_OF_NOTICE = lazy(
    r" [©℗ⓒ][ \d]|\. all rights reserved|, all rights reserved|\. used (?:by|with) permission"
    r"|lyrics (?:(?:is|are) not for commercial use|\(c\)|copyright)|not licensed to display"
    r"|享有.{0,8}著作[权權]|未[经經].{0,20}不得|版[权權]所有|歌[词詞]翻[译譯]由"
)
_TAG_BLOCK = lazy(r"\n_++[ \t]*+(?:\n++[A-Z]\w*+(?: \w++){0,3}+(?::|[ \t]{2}|\t)[^\n]*+)++")
TAG_BLOCK_TRIGGER = _TAG_BLOCK.pattern
_LONGEST_TAG_BLOCK = 2000  # characters
_TRACKING_NUMBER = lazy(r"\(\d{10,}\)")
_TITLE = lazy(r"(.{1,80}?) [-–—] (.{1,80})")
_PAGE_TITLE = lazy(r"(.{1,80}) [Ll]yrics|Lyrics (?:to|for|of) (.{1,80})")
_USER_NAME = lazy(r"[a-z]++[\d_@.]++\w[\w.]*+")
_NAME_PART = lazy(r"[^\W\d_][\w'$.@-]*")
_PARTICLES = frozenset(
    "and the of a an at in on to for feat. ft. feat de del della da di do dos du la le van"
    " von der den y e et und и x aka with".split()
)
_SUNG_WORDS = frozenset(
    "i i'm i'll you your you're me my we our us it it's is are was am be he she they her his don't"
    " can't that this what oh yeah hey no not god".split()
)
_TRADES = ("prod", "lyric", "compos", "arrang", "mix", "master", "transcri", "sync", "subtit")


def may_have_credits(lines: pa.StringArray, firsts: Ints, ends: Ints) -> Flags:
    """A trigger for `without_credits`. The songs have three lines or more."""
    edges = np.concatenate([firsts, ends - _EDGE_LINES])
    texts = joined(lines, edges, np.full_like(edges, _EDGE_LINES), "\n")
    found = matching(texts, f"(?m){_SIGN}|{site_text.TRIGGER}")
    return found[: len(firsts)] | found[len(firsts) :]


def without_credits(lines: list[str]) -> list[str]:
    """The same lines, with the credits among them emptied."""
    edges = lines[:_EDGE_LINES] + lines[_EDGE_LINES:][-_EDGE_LINES:]
    if (len(lines) == 1 and len(lines[0]) > _LONGEST) or not _may_hold_credit(edges):
        return lines
    places = range(len(lines))
    unsung: set[int] = set()
    for order in (places, places[::-1]):
        if _may_hold_credit([lines[at] for at in order[:_EDGE_LINES]]):
            unsung.update(_from_edge(lines, order))
    if _starts_with_title(lines):
        unsung.add(0)
    if not unsung:
        return lines
    return [
        "" if at in unsung or _judge(line) == _Credit.ANYWHERE else line
        for at, line in enumerate(lines)
    ]


def without_tag_block(text: str) -> str:
    """Cut a closing table of `Name   Value` rows that stands under a rule."""
    rule = text.rfind("\n___", max(len(text) - _LONGEST_TAG_BLOCK, 0)) if "_" in text else -1
    return text[:rule] if rule >= 0 and _TAG_BLOCK.fullmatch(text, rule) else text


def may_be_credit(line: str) -> bool:
    """Whether the line is a credit, given one more sign such as a time stamp of zero."""
    return _judge(line) >= _Credit.BESIDE


def _may_hold_credit(lines: list[str]) -> bool:
    """The lines are at the text's edges, where a site's own text comes first or last."""
    return bool(_SIGNS.found_in("\n".join(lines))) or any(map(is_site_text, lines[:1] + lines[-1:]))


def _from_edge(lines: list[str], places: range) -> list[int]:
    found: list[int] = []
    doubtful: list[int] = []
    sung, follows_credit = 0, False
    for at in places:
        credit = _judge(lines[at])
        if credit >= _Credit.AT_EDGE or (credit == _Credit.BESIDE and follows_credit):
            is_block = not sung and len(doubtful) <= 2 * _EDGE_LINES
            found += [*doubtful, at] if is_block else [at]
            doubtful, follows_credit = [], True
            continue
        doubtful.append(at)
        sung, follows_credit = sung + (credit == _Credit.NO), False
        if sung == _EDGE_LINES or len(doubtful) > 2 * _EDGE_LINES:
            break
    return found


@lru_cache(maxsize=256)
def _judge(line: str) -> _Credit:
    if len(line) > _LONGEST:
        return _Credit.NO
    if is_site_text(line):
        return _Credit.AT_EDGE
    if " by" not in line and not _SIGNS.found_in(line):
        return _Credit.INSIDE if _is_latin_names(line) else _Credit.NO
    if _TRACKING_NUMBER.fullmatch(line):
        return _Credit.AT_EDGE
    line = (
        line.strip("-–—*_=~()（）[]【】「」『』 ") if not line.lower().startswith("(c)") else line
    )
    lower = line.lower()
    if _NOTICE.match(lower) or _PART_OF_NOTICE.search(lower) or _ASIAN_FIELD.match(line):
        return _Credit.ANYWHERE if len(line.split()) < 40 else _Credit.NO
    if _HEADING.fullmatch(lower):
        return _Credit.AT_EDGE
    if field := _FIELD.fullmatch(line):
        return _judge_field(field[1].strip(), field[2])
    if (by := _BY.fullmatch(line)) and ROLE.fullmatch(by[1]):
        return _judge_byline(by[1], by[2])
    if (bare := _UNPUNCTUATED.fullmatch(line)) and _is_names(bare[1] or bare[2]):
        return _Credit.AT_EDGE
    if (title := _PAGE_TITLE.fullmatch(line)) and _is_names(name := title[1] or title[2]):
        return _Credit.AT_EDGE if len(name.split()) > 1 or '"' in name else _Credit.INSIDE
    return _Credit.INSIDE if _TITLE.fullmatch(line) or _is_latin_names(line) else _Credit.NO


def _judge_field(role: str, value: str) -> _Credit:
    if ASIAN_ROLE.search(role) and len(re.findall("[\u3040-\u9fff]", role)) <= 10:
        return _Credit.ANYWHERE
    if not ROLE.fullmatch(role) and role.lower() != "by":
        is_credit = _is_latin_names(value) and len(value.split()) > 1 and len(role) > 3
        if is_credit and TECHNICAL_ROLE.search(role):
            return _Credit.AT_EDGE
        return _Credit.BESIDE if is_credit else _Credit.INSIDE if _is_names(value) else _Credit.NO
    is_plain = not _SUNG_WORDS.intersection(value.lower().split())
    if role.lower().endswith((" by", "(s)", "/s")) or (TECHNICAL_ROLE.search(role) and is_plain):
        return _Credit.ANYWHERE
    if _is_names(value) or value.isdigit():
        return _Credit.AT_EDGE
    return _Credit.BESIDE if is_plain and len(value.split()) <= 4 else _Credit.INSIDE


def _judge_byline(role: str, value: str) -> _Credit:
    """`Written by Ann Lee` is a credit, and `Written by the wind` is sung."""
    names = " ".join(ROLE.sub("", part, 1) for part in re.split(r"[,;/] ?| and ", value)).strip()
    if not _is_names(value) and not (" by " in value and _is_names(names)):
        if _USER_NAME.fullmatch(value) or (role.startswith("Lyrics ") and " " not in value):
            return _Credit.AT_EDGE
        words = value.split()
        is_plain = words[0] not in _PARTICLES and not _SUNG_WORDS.intersection(words)
        is_name = is_plain and len(words) < 4 and (role.islower() or "yrics" in role)
        return _Credit.BESIDE if is_name else _Credit.NO
    is_trade = role.lower().startswith(_TRADES) or " " in role
    is_full_name = len(value.split()) > 1 and not value.lower().startswith(("the ", "a "))
    is_sure = is_full_name or (is_trade and not value.isupper() and not value.startswith("the "))
    return _Credit.AT_EDGE if is_sure else _Credit.BESIDE


def _is_names(text: str) -> bool:
    """Whether no word is in lower case, or is one that sentences have and names do not."""
    words = [word for word in _NAME_PART.findall(text) if word not in _PARTICLES]
    return bool(words) and not (
        any(map(str.islower, words)) or _SUNG_WORDS.intersection(map(str.lower, words))
    )


def _is_latin_names(text: str) -> bool:
    """In a script without capitals, any line would pass for names."""
    return text != text.lower() and _is_names(text)


def _starts_with_title(lines: list[str]) -> bool:
    """`Artist - Title`, above lines that are written otherwise."""
    if len(lines) < 2 or not (title := _TITLE.fullmatch(lines[0])) or lines[0] in lines[1:]:
        return False
    words = _NAME_PART.findall(lines[0])
    return (
        (len(words) > 2 or lines[0].upper() == lines[0].lower())
        and not _TITLE.fullmatch(title[2])
        and (" " in title[1] or _is_names(title[2]))
        and not lines[0].endswith((",", "!", "?", ".", ";"))
        and (_is_names(title[1]) or _is_names(title[2]))
        and not any(word.islower() and word not in _PARTICLES for word in words)
        and not set(title[1].lower().split()) & set(title[2].lower().split()) - _PARTICLES
        and not (_TITLE.fullmatch(lines[1]) or _is_latin_names(lines[1]) or lines[1].isupper())
    )
