"""Removes the marks that say who sings a line."""

import re
from collections import defaultdict

from ..lazy import lazy

_NAME = r"[^\W\d_][\w.$'#&/+-]{0,19}"
_BRACKETED = r"[(（【]([男女合]唱?|[MFD]|v\d)[:：]?[)）】] ?"
_MARK = lazy(rf"({_NAME}(?: (?:{_NAME}|#?\d|&)){{0,2}}|[12]) ?(?::(?![\d/])|：) ?|{_BRACKETED}")
TRIGGER = rf"^(?:[^\n\[(,:：]+[:：]|{_BRACKETED})"  # The names' own pattern would cost RE2 more.
_SURE = lazy(
    r"v\d{1,4}|bg|[男女合][声聲唱]?\d?|男女合?|남|여|함께"
    r"|(?:voice|singer|vocal|vocalist|speaker) ?\d",
    re.IGNORECASE,
)
_PART = lazy(
    r"[mfdмж]|male|female|duet|both|all|together|man|woman|boy|girl|he|she|him|her|choir|lead"
    r"|backing|он|она|вместе|хор|él|ella|ambos|todos|lui|elle|er|sie|beide",
    re.IGNORECASE,
)
# These lead a sung line as a name would.
_NOT_A_NAME = lazy(
    r"\b(?:one|two|three|four|five|first|second|third|said|says?|step|rule|number|lesson|question"
    r"|answer|q|\w+day|i|you)\b",
    re.IGNORECASE,
)


def without_voice_marks(lines: list[str]) -> list[str]:
    """`v1:` is always a mark. A name is one where at least two take turns."""
    if not _has_sign("".join(lines)):
        return lines
    marks = {
        at: mark
        for at, line in enumerate(lines)
        if (":" in line or line[:1] == "(" or not line.isascii())  # which saves most lines a call
        and _has_sign(line)
        and (mark := _MARK.match(line))
    }
    if not marks:
        return lines
    sung_by: defaultdict[str, set[str]] = defaultdict(set)
    for at, mark in marks.items():
        following = lines[at + 1] if at + 1 < len(lines) else ""
        sung_by[mark[1] or mark[2]].add(lines[at][mark.end() :] or following)
    voices = set(filter(_SURE.fullmatch, sung_by))
    parts = set(filter(_PART.fullmatch, sung_by))
    leads_line = any(line[:1].isupper() for part in parts & {*"MFD"} for line in sung_by[part])
    if voices or leads_line or sum(len(sung_by[part]) for part in parts) > 1:
        voices |= parts
    names = set(filter(may_be_name, sung_by))
    recurring = {name for name in names if len(sung_by[name]) > 1}
    if len(recurring) > 1:
        voices |= names
    elif len(voices) > 1 or (len(marks) == len(lines) > 3 and all(map(str.isupper, names))):
        voices |= recurring
    if not voices:
        return lines
    return [
        line[mark.end() :] if (mark := marks.get(at)) and (mark[1] or mark[2]) in voices else line
        for at, line in enumerate(lines)
    ]


def _has_sign(text: str) -> bool:
    if ":" in text or "：" in text or "男" in text or "女" in text or "合" in text:
        return True
    return text.startswith(("(M)", "(F)", "(D)", "(v"))


def may_be_name(label: str) -> bool:
    if label.upper() == label.lower():  # a script without capitals
        return len(label) <= 4 and not label.endswith(("说", "說", "问", "問"))
    is_capitalised = not any(word.islower() and word != "and" for word in label.split())
    return is_capitalised and not _NOT_A_NAME.search(label)
