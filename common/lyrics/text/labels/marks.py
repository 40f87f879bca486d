"""Reads a row of a song: what is sung in it, and its labels, notes and repeat marks."""

import re
from functools import lru_cache
from typing import NamedTuple

from ..lazy import lazy
from ..songs import Mark, MarkKind
from . import repeats
from .headings import is_part_and_names
from .kinds import NUMBER

_SURE = (
    r"(?:(?:pre|post)[- ]?)?(?:chorus|verse)|(?:pre|post)[- ]?(?:hook|bridge|refrain)|intro|outro"
    r"|interlude|instrumental(?: break)?|(?:guitar|sax|saxophone|piano|drum|bass) solo"
    r"|(?:пред|пост)?-?припев|приспів|куплет|бридж|интро|аутро|estribillo|(?:pre|post)-?coro"
    r"|(?:pré-|pós-)?refrão|pré-refrain|ritornello|strophe|e?strofa|zwrotka|refr[eé]n|nakarat"
)
# Also everyday words, so they are labels only with a number, brackets or a colon.
_EVERYDAY = (
    r"hook|bridge|refrain|solo|repeat|spoken|skit|coro|verso|couplet|puente|ponte?|проигрыш|sloka"
)
_OPENING = "-*=_(<{# "
_LABEL_WORD = (
    r"(?:repeat )?(?:[0-9](?:\.|st|nd|rd|th) ?|first |second |third )?"
    rf"(?:(?P<sure>{_SURE})|(?P<everyday>{_EVERYDAY}))"
)
_SHORT_LABEL = r"(?:(?:r|rf|ref|rfr|refr|rit|пр|прип|®) ?[0-9]?\.?:|(?:ref|refr|rit)\.[0-9]?|®)"
_MARKDOWN_HEADING = "#{2,6} "
_LABEL = lazy(
    rf"(?P<open>[{_OPENING}\[]{{0,8}}){_LABEL_WORD}(?![^\W\d])"
    rf"(?P<number>[ -]?(?:{NUMBER})(?!\w))?"
    rf"(?P<times> ?\(?(?:{repeats.TIMES}|(?<=\()repeat|(?:to|till?|until|and) fade)\)?)?"
    r"(?P<close>[-*=_)>}\]. ]{0,8}:?[*_]{0,2}[)\]]?)",
    re.IGNORECASE,
)
_OTHER_LABEL = lazy(rf"{_MARKDOWN_HEADING}.*|{_SHORT_LABEL}", re.IGNORECASE)
_KEYWORD = lazy(
    rf"^\W*(?:\w+\W+){{0,2}}(?:{_SURE}|{_EVERYDAY}|produced by|directed by|letra de|paroles de"
    r"|songtext zu|текст песни|testo di|tekst piosenki|text písně|songtekst van)\b"
    r"|가사|歌詞|lyrics are found",
    re.IGNORECASE,
)
# `[: … :]` are the signs of a repeat, and what they enclose is sung.
_BRACKETED = lazy(r"[\[{](?!:)([^\[\]{}\n]{0,300})[\]}]")
_SHORT = r"[\[{]([^\[\]{}\s]{1,12})[\]}]"
_IN_WORD = lazy(rf"(?<=[^\W\d_]){_SHORT}|{_SHORT}(?=[^\W\d_])")
_EMPHASIS = lazy(r"[*_#]{1,6} ?(?=[\[{])")
HAS_WORD = lazy(r"[^\W_]")
_LETTER = lazy(r"[^\W\d_]")
_JOINERS = frozenset(["and", "with", "the", "of", "feat.", "ft.", "both", "all"])
_ODD_SPACE = r"[\t\v\f\r\x1c-\x1f\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]"
_USUAL_LETTERS = "0-9A-Za-zΑ-Ρα-ωА-яא-תء-غف-يぁ-ゖァ-ヺ一-鿯가-힣"
# `read_row` is needed for an empty row, for one with a square bracket, and where this is found.
ROW_TRIGGER = (
    rf"\{{|{_ODD_SPACE}|  |^ | $|^[^{_USUAL_LETTERS}\n]+$"
    rf"|(?i:^(?:[{_OPENING}]*{_LABEL_WORD}|{_OTHER_LABEL.pattern})|{repeats.PATTERN})"
)


class Row(NamedTuple):
    sung: str
    marks: tuple[Mark, ...]
    opens_stanza: bool


class _Found(NamedTuple):
    start: int
    kind: MarkKind
    text: str
    size: int = 0


@lru_cache(maxsize=16384)
def readings_of(row: str) -> tuple[Row, ...]:
    """At the start of a stanza, and then inside one if it reads otherwise there, as `Hook` does."""
    first = read_row(row, True)
    if not first.opens_stanza or _BRACKETED.fullmatch(row):
        return (first,)
    return (first,) if (later := read_row(row, False)) == first else (first, later)


def read_row(row: str, starts_stanza: bool) -> Row:
    """Marks are overwritten with spaces, so that each keeps its place until all are found."""
    if not (line := " ".join(row.split())):
        return Row("", (Mark(MarkKind.GAP),), True)
    if bracket := _BRACKETED.fullmatch(line):
        kind, size, opens_stanza = _read_bracket(bracket[1], is_leading=True)
        if not size:
            return Row("", (Mark(kind, bracket[1].strip()),), opens_stanza)
    found: list[_Found] = []
    opens_stanza = False
    if "[" in line or "{" in line:
        line, opens_stanza = _blank_brackets(line, found)
        if line.isspace():
            return Row("", tuple(Mark(one.kind, one.text) for one in found), opens_stanza)
    start = len(line) - len(bare := line.lstrip())
    if size := _label_size(bare.rstrip(), starts_stanza or opens_stanza):
        found.append(_Found(start, MarkKind.LABEL, label_text(bare[:size])))
        line, opens_stanza = " " * (start + size) + bare[size:], True
    letters = list(line := line.rstrip())
    for start, end in repeats.repeat_marks(line):
        found.append(_Found(start, MarkKind.REPEAT, line[start:end].strip("() ")))
        letters[start:end] = " " * (end - start)
    if not HAS_WORD.search(line := "".join(letters)):
        line = ""
    marks, words, position = [], 0, 0
    for start, kind, text, size in sorted(found, key=lambda one: one.start):
        words, position = words + len(line[position:start].split()), start
        marks.append(Mark(kind, text, words, size if line else 0, bool(line)))
    return Row(" ".join(line.split()), tuple(marks), opens_stanza)


def label_text(label: str) -> str:
    label = label.strip().lstrip("# ")
    return label[1:].removesuffix(":").removesuffix(")") if label[:1] == "(" else label


def is_names(text: str) -> bool:
    return not any(word[0].islower() and word not in _JOINERS for word in text.split())


def _is_heading(inside: str) -> bool:
    return (
        len(inside.split()) <= 3
        or inside.endswith(":")
        or is_part_and_names(inside)
        or is_names(inside)
        or bool(_KEYWORD.search(inside))
    )


def _mended_word(found: re.Match[str]) -> str:
    """`runnin[g]` keeps its letters, and `ni[IV]ght` stays one word."""
    inside, after = found[1] or found[2], found.string[found.end() : found.end() + 1]
    if len(inside) <= 4 and inside.islower() and inside.replace("'", "").isalpha():
        return inside
    return "" if found[1] and after.islower() and not _KEYWORD.search(inside) else found[0]


def _blank_brackets(line: str, found: list[_Found]) -> tuple[str, bool]:
    """Also say whether a label leads the line. The words of a sentence in brackets stay."""
    emphasis = _EMPHASIS.match(line)
    if not _BRACKETED.fullmatch(line := line[emphasis.end() if emphasis else 0 :]):
        line = _IN_WORD.sub(_mended_word, line)
    labels_end, pieces, position = 0, list[str](), 0
    for bracket in _BRACKETED.finditer(line):
        (start, end), inside = bracket.span(), bracket[1]
        kind, size, is_label = _read_bracket(inside, start <= labels_end + bool(labels_end))
        found.append(_Found(start, kind, inside.strip(), size))
        pieces += line[position:start], f" {inside} " if size else " " * (end - start)
        labels_end, position = end if is_label else labels_end, end
    return "".join([*pieces, line[position:]]), labels_end > 0


def _read_bracket(inside: str, is_leading: bool) -> tuple[MarkKind, int, bool]:
    """Its kind, how many of its pieces are sung, and whether it opens a stanza."""
    has_letter = _LETTER.search(inside)
    is_label = bool(is_leading and has_letter and _is_heading(inside))
    if repeats.is_repeat(inside):
        return MarkKind.REPEAT, 0, is_label
    if is_label:
        return MarkKind.LABEL, 0, True
    is_sung = has_letter and " " in inside and not _KEYWORD.search(inside)
    return MarkKind.NOTE, len(inside.split()) if is_sung else 0, False


def _label_size(line: str, starts_stanza: bool) -> int:
    """How many of the first characters are a label without square brackets, such as `Chorus:`."""
    if other := _OTHER_LABEL.match(line):
        return other.end()
    if (label := _LABEL.match(line)) is None:
        return 0
    rest = line[label.end() :].strip()
    opened, closed = label["open"].strip(), label["close"].strip(". ")
    if not rest:
        marked = opened or closed or label["number"] or label["times"]
        leads = starts_stanza and (label["everyday"] or "").lower() not in ("solo", "repeat")
        return len(line) if label["sure"] or marked or leads else 0
    if ":" in closed or (opened and closed) or (label["sure"] and label["number"] and closed):
        inside_brackets = opened and not closed.strip(":-")
        return len(line) if inside_brackets or is_names(rest) else label.end()
    return 0
