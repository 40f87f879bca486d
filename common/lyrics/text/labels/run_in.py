"""Finds the labels that stand inside a line, as they do where the line breaks were lost."""

import re
from itertools import accumulate

from ..cutting import cut_lines
from ..lazy import lazy
from ..songs import Lyrics, Mark, MarkKind, Songs, counts_of
from .headings import Role, read_heading
from .kinds import NUMBER
from .marks import HAS_WORD, is_names, label_text
from .repeats import TIMES

_PARTS = (
    r"(?:repeat )?(?:pre-?|post-?)?(?:verse|chorus|hook|bridge|intro|outro|refrain|куплет|припев"
    r"|estribillo|refrão|ritornello|strophe|zwrotka|refr[eé]n)"
    rf"(?: ?(?:{TIMES}|{NUMBER}))?"
)
# Without line breaks, a label shows only by its parentheses or its colon.
_LABEL = lazy(rf"(\({_PARTS}(?::[^()]{{0,80}})?\):?|(?<![^ ,.!?]){_PARTS} ?:)[,.;]?", re.IGNORECASE)
_DETERMINERS = frozenset("a an the my your his her our their this that every".split())


def with_run_in_labels(songs: Songs) -> Songs:
    """Each of them starts a line, and is no longer among the words."""
    is_chosen = songs.has_mark(_is_part) | (counts_of(songs.song_start) == 1)
    return songs.edited(is_chosen, _cut_at_labels)


def _cut_at_labels(song: Lyrics) -> Lyrics:
    if len(song.lines) == 1:
        return _in_unbroken(song)
    marks = {
        at: tuple(_as_label(mark) if _is_part(mark) else mark for mark in own)
        for at, own in song.marks.items()
    }
    return cut_lines(song._replace(marks=marks))


def _as_label(mark: Mark) -> Mark:
    return mark._replace(kind=MarkKind.LABEL, size=0)


def _is_part(mark: Mark) -> bool:
    """Inside a line, `[Chorus]` is a label, but `[break]` may tell what is heard there."""
    if not mark.word or mark.kind != MarkKind.NOTE or mark.size:
        return False
    heading = read_heading(mark.text)
    is_marked = heading and (heading.names or heading.part.istitle())
    return bool(heading and heading.role == Role.PART and (is_marked or _is_plain(heading.part)))


def _is_plain(part: str) -> bool:
    return bool(_LABEL.fullmatch(f"({part})"))


def _in_unbroken(song: Lyrics) -> Lyrics:
    """Labels are overwritten with spaces, so that each mark keeps its place until all are found."""
    (line,), own = song.lines, song.marks.get(0, ())
    found = list(_LABEL.finditer(line)) if ":" in line or "(" in line else []
    if not (found or own):
        return song
    starts = list(accumulate((len(piece) + 1 for piece in line.split(" ")), initial=0))
    placed = [
        (starts[mark.word], starts[mark.word + mark.size], _as_label(mark))
        if _is_label(mark)
        else (starts[mark.word], starts[mark.word], mark)
        for mark in own
    ]
    for label in found:
        before = line[max(label.start() - 10, 0) : label.start()].lower().split()[-1:]
        if label[0][0] == "(" or _DETERMINERS.isdisjoint(before):  # here comes the chorus: la la
            placed.append((*label.span(), Mark(MarkKind.LABEL, label_text(label[1]))))
    letters = list(f"{line} ")
    for start, end, _ in placed:
        letters[start:end] = " " * (end - start)
    if not HAS_WORD.search(line := "".join(letters)):
        return song
    marks, words, position = [], 0, 0
    for start, _, mark in sorted(placed, key=lambda one: one[0]):
        words, position = words + len(line[position:start].split()), start
        marks.append(mark._replace(word=words))
    lines = [" ".join(line.split())]
    return cut_lines(song._replace(lines=lines, marks={**song.marks, 0: tuple(marks)}))


def _is_label(mark: Mark) -> bool:
    """In a song without line breaks, so is any part or name in square brackets."""
    heading = read_heading(mark.text) if mark.kind == MarkKind.NOTE else None
    if not heading or not any(map(str.isalpha, mark.text)):
        return False
    return is_names(mark.text) or not (heading.role == Role.NAMES or mark.size)
