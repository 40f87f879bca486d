"""What a song's labels say: which lines each one names, or that it stands alone."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from ....runtime.kernel import Ints, kernel, step
from ...text.labels.headings import Role
from ...text.labels.kinds import KINDS
from ...text.songs import Lyrics, Mark, MarkKind, Runs, Songs, any_between, packed
from ...text.tokens.words import words_of
from ...text.utf8 import bytes_of
from .labels import CHORUSES, Label, read_label

_LONGEST_CHORUS = 100  # words
_ALIKE = 0.5  # the share of a text's pairs of words that an earlier text must have
_BLANK = ord(" ")
_NUMBERS = {kind: number for number, kind in enumerate(KINDS)}
# What a mark is, as bits. Above them stands the number of its kind, plus one.
_GAP, _PART, _ENDS_PART, _NAMES, _WRITTEN, _CHORUS, _VERSE, _AGAIN, _KIND = (
    1 << n for n in range(9)
)
# The columns of a batch's parts. The first seven make a `Part`.
START, END, MARK, _PLACE, IS_OPEN, _STANZA_END, _IS_SET_OFF, _MAY_BE_BARE, KIND = range(9)


class Part(NamedTuple):
    """A label of a part, and the lines that it names: none if it stands alone."""

    start: int
    end: int
    label: Label
    place: int  # among the marks of line `start`
    is_open: bool = False  # Nothing shows where it ends, so it may hold a verse without a label.
    stanza_end: int = 0  # of the lines below the label
    is_set_off: bool = False  # An empty row follows its label.


class Outlines(NamedTuple):
    """A batch's parts. Their lines are numbered within their songs; an unknown kind is -1."""

    parts: Runs
    labels: list[Label]  # by the numbers of their marks

    def of(self, song: int) -> list[Part]:
        rows = self.parts.rows[self.parts.start[song] : self.parts.start[song + 1], :_MAY_BE_BARE]
        return [
            Part(start, end, self.labels[mark], *rest) for start, end, mark, *rest in rows.tolist()
        ]


def outline(song: Lyrics) -> list[Part]:
    return outlines(packed([song])).of(0)


def outlines(songs: Songs) -> Outlines:
    """A part runs to the next label. In a song that labels no verse, it ends with its stanza."""
    used = np.bincount(songs.marks.rows[:, 1], minlength=len(songs.distinct_marks)).tolist()
    read = [
        _read(mark) if uses else _UNREAD
        for mark, uses in zip(songs.distinct_marks, used, strict=True)
    ]
    bits = np.array([own for _, own in read], np.int32)
    rows, start = np.empty((len(songs.marks.rows), KIND + 1), np.int32), songs.song_start.copy()
    _find_parts(
        *bytes_of(songs.lines),
        songs.song_start,
        songs.stanzas.start,
        songs.marks,
        bits,
        Runs(rows, start),
    )
    found = Outlines(Runs(rows[: start[-1]], start), [label for label, _ in read])
    for song in any_between(found.parts.rows[:, _MAY_BE_BARE], start).nonzero()[0].tolist():
        own = rows[start[song] : start[song + 1]]
        for place in _bare_parts(songs[song], found.of(song), own[:, _MAY_BE_BARE].tolist()):
            own[place, END], own[place, IS_OPEN] = own[place, START], False
    return found


_UNREAD = Label(Role.UNSUNG), 0


@lru_cache(maxsize=16384)
def _read(mark: Mark) -> tuple[Label, int]:
    if mark.kind is MarkKind.SECTION:
        label, bits = Label(Role.PART if mark.text else Role.UNSUNG, kind=mark.text), 0
    elif mark.kind is MarkKind.LABEL and (written := read_label(mark.text)):
        label, bits = written, _WRITTEN
    else:
        return _UNREAD[0], _GAP * (mark.kind is MarkKind.GAP)
    bits |= _NAMES if label.role is Role.NAMES else _ENDS_PART | _PART * (label.role is Role.PART)
    bits |= _CHORUS * (label.kind in CHORUSES) | _VERSE * (label.kind == "verse")
    return label, bits | _AGAIN * label.says_again | _KIND * (_NUMBERS.get(label.kind, -1) + 1)


@kernel
def _find_parts(
    text: Ints, bounds: Ints, song_start: Ints, stanza_start: Ints, marks: Runs, bits: Ints,
    parts: Runs,
) -> None:  # fmt: skip
    for song in range(len(song_start) - 1):
        own, rows = (
            marks.rows[marks.start[song] : marks.start[song + 1]],
            parts.rows[parts.start[song] :],
        )
        lines = bounds[song_start[song] : song_start[song + 1] + 1]
        # Double-spaced text has one stanza, so its empty rows are passed over.
        has_stanzas = stanza_start[song + 1] - stanza_start[song] > 1
        count, labels_verses = _cut_at_labels(own, bits, len(lines) - 1, has_stanzas, rows)
        for part in rows[:count]:
            said, is_endless = bits[part[MARK]], part[_STANZA_END] > part[END]
            part[_STANZA_END] = min(part[_STANZA_END], part[END])
            if part[START] == part[END] or not said & _WRITTEN:
                continue
            part[_MAY_BE_BARE] = said & _AGAIN or said & _CHORUS * part[_IS_SET_OFF]
            part[END] = part[END] if labels_verses else part[_STANZA_END]
            if is_endless and not labels_verses:
                words = part[END] - part[START]
                for byte in text[lines[part[START]] : lines[part[END]]]:
                    words += byte == _BLANK
                part[IS_OPEN] = words > _LONGEST_CHORUS
        parts.start[song + 1] = parts.start[song] + count


@step
def _cut_at_labels(
    marks: Ints, bits: Ints, lines: int, has_stanzas: bool, parts: Ints
) -> tuple[int, bool]:
    """Return the number of parts, and whether any is a verse."""
    count = place = before = seen = last = 0
    last_line = -1  # of the last label that started or ended a part
    for at in range(len(marks)):
        line, said = marks[at, 0], bits[marks[at, 1]]
        place = place + 1 if at and marks[at - 1, 0] == line else 0
        # A name ends a part if an empty row sets it off. Else voices take turns within the part.
        is_apart = place and before & _GAP and (last_line != line or last & _CHORUS)
        if said & _ENDS_PART or (said & _NAMES and is_apart):
            if last & _PART:
                parts[count - 1, END] = line
            last, last_line, seen = said, line, seen | said
        if said & _PART:
            part, count = parts[count], count + 1
            part[START], part[END], part[MARK], part[_PLACE] = line, lines, marks[at, 1], place
            part[IS_OPEN] = part[_IS_SET_OFF] = part[_MAY_BE_BARE] = 0
            part[_STANZA_END], part[KIND] = lines + 1, said // _KIND - 1
        # Only the last part before this line, and those that start at it, can have lines up to it.
        for back in range(count - 1 if said & _GAP else -1, -1, -1):
            part = parts[back]
            if part[START] < line:
                part[_STANZA_END] = min(part[_STANZA_END], line if has_stanzas else lines + 1)
                break
            part[_IS_SET_OFF] = 1
        before = said
    return count, bool(seen & _VERSE)


def _bare_parts(song: Lyrics, parts: list[Part], doubtful: list[int]) -> Iterator[int]:
    """The places of those doubtful labels that stand alone, though lines follow them."""
    written: dict[str, Part] = {}  # the latest of each kind
    bare: set[str] = set()  # the kinds of which a label has stood alone
    for place, part in enumerate(parts):
        label = part.label
        if doubtful[place] and _stands_alone(song, part, written, label.kind in bare):
            yield place
        elif part.start < part.end:
            written[label.kind] = part
            continue
        if not label.is_silent:
            bare.add(label.kind)


def _stands_alone(song: Lyrics, part: Part, written: dict[str, Part], was_bare: bool) -> bool:
    """Whether the lines below a label belong to something else."""
    label, earlier = part.label, written.get(part.label.kind)
    below = part._replace(end=part.stanza_end)
    # The last line of a chorus may well follow its repeat, but not all its lines.
    if earlier and not is_scrap(below, earlier) and are_alike(song, below, earlier):
        return False
    if label.says_again or (was_bare and not earlier and label.kind in CHORUSES):
        return True
    if not earlier or label.kind not in CHORUSES or label.number > max(earlier.label.number, 1):
        return False
    # Some typists put an empty row under every label.
    verse = written.get("verse")
    is_habit = earlier.is_set_off and verse and verse.is_set_off
    return not is_habit and len(song.stanza_starts) > 1


def is_scrap(part: Part, whole: Part) -> bool:
    return 2 * (part.end - part.start) < whole.end - whole.start


def are_alike(song: Lyrics, part: Part, earlier: Part) -> bool:
    """Whether a part's words are mostly those of an earlier one. Their starts are compared."""
    if song.lines[part.start] == song.lines[earlier.start]:
        return True
    own, known = (set(pairwise(_first_words(song, one))) for one in (part, earlier))
    return len(own & known) >= _ALIKE * max(len(own), 1)


def _first_words(song: Lyrics, part: Part) -> list[str]:
    lines = song.lines[part.start : min(part.end, part.start + 16)]
    pieces = " ".join(line[:800] for line in lines).split()[:_LONGEST_CHORUS]
    return list(chain.from_iterable(map(words_of, pieces)))
