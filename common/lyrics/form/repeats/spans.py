"""Which words or lines each repeat mark means."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...text.labels.headings import Role
from ...text.labels.marks import HAS_WORD
from ...text.labels.repeats import times_in
from ...text.songs import Lyrics, Mark, MarkKind
from ..sections.labels import read_label
from ..sections.outline import Part

GUESSED_SPAN = "a repeat mark is taken to mean only the line beside it"
UNPLACED = "a repeat mark is not sung: nothing shows where its passage starts"
_LONGEST_STANZA = 12  # lines. A longer one without a label may be several that ran together.
_LONGEST_LINE = 24  # words


class Span(NamedTuple):
    start: int
    end: int
    times: int
    is_stanza: bool = False  # Each time is a stanza of its own.


class Phrase(NamedTuple):
    """Some of a line's pieces."""

    line: int
    start: int
    end: int
    times: int


class Marked:
    """What a song's marks ask for."""

    def __init__(self, song: Lyrics, parts: list[Part], notes: set[str]) -> None:
        self.phrases: list[Phrase] = []
        self.spans: list[Span] = []
        self.times = {part: part.label.times or 1 for part in parts if _is_section(part)}
        self._song, self._notes = song, notes
        self._by_label = {(part.start, part.place): part for part in parts}
        self._by_lines = {(part.start, part.end): part for part in self.times}
        self._opened: tuple[int, int] | None = None  # the line and the piece of a `|:`
        self._done = 0  # the line after the last passage that was marked
        for at, marks in song.marks.items():
            self._read(at, marks)

    def _read(self, at: int, marks: tuple[Mark, ...]) -> None:
        pieces = self._song.lines[at].split() if at < len(self._song.lines) else []
        under, piece, closed = None, 0, ""  # the label just above; the last mark's place
        for place, mark in enumerate(marks):
            if part := self._by_label.get((at, place)):
                if part not in self.times and part.label.says_again:  # `Repeat to fade`
                    self._alone(at, marks, place, part.label.times or 2)
                under = part if part in self.times else None
            if mark.kind is not MarkKind.REPEAT or (place and _is_unsung(marks[place - 1])):
                continue
            times = times_in(mark.text) or 2
            if not HAS_WORD.search(mark.text):
                closed = self._sign(at, mark, len(pieces))
            elif closed and mark.word == piece:  # `:| x3`
                last: list[Any] = self.phrases if closed == "phrase" else self.spans
                last[-1:] = [one._replace(times=times) for one in last[-1:]]
            elif under and not mark.word:
                self.times[under] = times
            elif mark.is_in_line:
                self._in_line(at, pieces, piece, mark.word or len(pieces), times)
            else:
                self._alone(at, marks, place, times)
            piece = mark.word

    def _in_line(self, at: int, pieces: list[str], start: int, end: int, times: int) -> None:
        """A mark means the words back to the last mark, or to the parenthesis that it stands in."""
        if end - start > _LONGEST_LINE:
            self._notes.add(UNPLACED)
            return
        opened = [n for n in range(start, end) if pieces[n][0] == "("]
        if opened and not any(")" in piece for piece in pieces[opened[-1] : end]):
            start = opened[-1]
        if start or any(map(HAS_WORD.search, pieces[end : end + _LONGEST_LINE])):
            self.phrases.append(Phrase(at, start, end, times))
        else:
            self.spans.append(Span(at, at + 1, times))

    def _sign(self, at: int, mark: Mark, pieces: int) -> str:
        """Read `|:` or `:|`, and say what it closes, if anything. `:,:` does both in turn."""
        sign, opened = mark.text, self._opened
        if sign[0] not in ":𝄇" or (sign == ":,:" and not (opened or mark.word)):
            self._opened = at, mark.word
            return ""
        self._opened, end = None, at + bool(mark.word)
        if opened and opened[0] == at and (opened[1] or mark.word < pieces):
            self.phrases.append(Phrase(at, opened[1], mark.word, 2))
            return "phrase"
        if pieces > _LONGEST_LINE and mark.word:
            self._notes.add(UNPLACED)
            return ""
        self.spans.append(Span(opened[0] if opened else self._passage_start(end), end, 2))
        self._done = end
        return "lines"

    def _alone(self, at: int, marks: tuple[Mark, ...], place: int, times: int) -> None:
        """A mark on a row of its own means the stanza that it touches, or else the one above."""
        is_gap = [mark.kind is MarkKind.GAP for mark in marks[max(place - 1, 0) : place + 2]]
        starts, count = self._song.stanza_starts, len(self._song.lines)
        is_above = at < count and (not at or (place and is_gap[0] and place + 1 == len(marks)))
        if is_above:
            start, end = at, min([*starts[bisect_right(starts, at) :][:1], count])
        else:
            start, end = self._passage_start(at), at
        if part := self._by_lines.get((start, end)):
            self.times[part] = times
        elif end - start > _LONGEST_STANZA:
            self._notes.add(GUESSED_SPAN)
            self.spans.append(Span(at, at + 1, times) if is_above else Span(at - 1, at, times))
        else:
            self.spans.append(Span(start, end, times, is_stanza=True))
        self._done = end

    def _passage_start(self, end: int) -> int:
        starts = self._song.stanza_starts
        return min(max(starts[bisect_right(starts, max(end - 1, 0)) - 1], self._done), end)


def _is_unsung(mark: Mark) -> bool:
    """`[Guitar solo] x2` repeats no words."""
    label = read_label(mark.text) if mark.kind is MarkKind.LABEL else None
    return bool(label and label.role is Role.UNSUNG)


def _is_section(part: Part) -> bool:
    label = part.label
    return bool(label.name or label.number)


def written_line(line: str, phrases: list[Phrase]) -> Iterator[str]:
    """A line's pieces, with its phrases as often as they are sung."""
    pieces, done = line.split(), 0
    for _, start, end, times in phrases:
        yield from pieces[done:end]
        yield from [piece.strip("()") or piece for piece in pieces[start:end]] * (times - 1)
        done = max(done, end)
    yield from pieces[done:]
