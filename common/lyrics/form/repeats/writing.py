"""Writes a song's repeats out, within the limits of a song's size."""

from collections import defaultdict
from functools import lru_cache

import numpy as np

from ....runtime.kernel import Flags
from ...text.labels.headings import is_plain, read_heading
from ...text.songs import Lyrics, Mark, MarkKind, Songs, any_between, counts_of
from ..sections.labels import CHORUSES, read_label
from ..sections.outline import Part, outlines
from .references import references
from .spans import Marked, Phrase, written_line

LONGEST_SONG = 200_000  # characters
MOST_TIMES = 32
_GROWTH, _FREE = 10, 1000  # Repeats may add so many times a song's size, and so many characters.
CAPPED = "repeats are cut short at the limit"
_GAP, _END = Mark(MarkKind.GAP), Mark(MarkKind.SECTION)
_LABEL, _REPEAT = MarkKind.LABEL, MarkKind.REPEAT  # An enum is slow to look its members up.
_MARK_SIZE = 4  # what a copied mark counts for, in characters
Row = str | Mark


def with_repeats(songs: Songs) -> Songs:
    """For songs whose labels each stand above a line."""
    if not len(chosen := _may_repeat(songs).nonzero()[0]):
        return songs
    found = outlines(some := songs.take(chosen))
    written = (_Writer(song).written_out(found.of(at)) for at, song in enumerate(some))
    return songs.replaced(dict(zip(chosen.tolist(), written, strict=True)))


def _may_repeat(songs: Songs) -> Flags:
    """Not the songs that write everything out."""
    marks, (line, number) = songs.distinct_marks, songs.marks.rows.T
    song = songs.marks.song
    is_bare = line == counts_of(songs.song_start)[song]
    is_bare[:-1] |= (line[1:] == line[:-1]) & (song[1:] == song[:-1])
    is_chorus = np.zeros(len(marks), np.bool_)
    for one in np.bincount(number[is_bare]).nonzero()[0].tolist():
        label = read_label(marks[one].text) if marks[one].kind is _LABEL else None
        is_chorus[one] = label is not None and label.kind in CHORUSES
    return songs.has_mark(_asks_for_repeat) | any_between(
        is_bare & is_chorus[number], songs.marks.start
    )


@lru_cache(maxsize=16384)
def _asks_for_repeat(mark: Mark) -> bool:
    if mark.kind is not _LABEL or is_plain(mark.text):
        return mark.kind is _REPEAT
    label = read_label(mark.text)
    return bool(label and (label.times or label.says_again))


class _Writer:
    def __init__(self, song: Lyrics) -> None:
        self._song, self._notes = song, set[str]()
        size = sum(map(len, song.lines)) + len(song.lines)
        self._room = min(LONGEST_SONG - size, _GROWTH * size + _FREE)
        self._rows: list[list[Row]] = [[line] for line in song.lines]  # each line, and its repeats
        # Per line, what each of the marks above it has become.
        dropped = [MarkKind.REPEAT, *[MarkKind.GAP] * (len(song.stanza_starts) == 1)]
        self._above: dict[int, list[list[Row]]] = {
            at: [[mark] * (mark.kind not in dropped) for mark in marks]
            for at, marks in song.marks.items()
        }

    def written_out(self, parts: list[Part]) -> Lyrics:
        marked = Marked(self._song, parts, self._notes)
        self._repeat_phrases(marked.phrases)
        for start, end, times, is_stanza in sorted(marked.spans, key=lambda s: (s.end, -s.start)):
            if start < end and self._room > 0:
                rows = [_GAP] * is_stanza + self._between(start, end)
                self._rows[end - 1] += self._copies(rows, times - 1, times)
        meant = dict(references(self._song, parts, self._notes))
        repeated = [part for part, times in marked.times.items() if times > 1]
        texts = {one: self._between(one.start, one.end) for one in {*meant.values(), *repeated}}
        for part, times in marked.times.items():
            if (source := meant.get(part)) and self._room > 0:
                rows = [_GAP, *self._labels(part, source), *texts[source]]
                self._above[part.start][part.place] = [*self._copies(rows, times, times), _END]
            elif part.start < part.end and times > 1 and not part.is_open:
                rows = [_GAP, *self._labels(part, part), *texts[part]]
                self._rows[part.end - 1] += self._copies(rows, times - 1, times)
        return self._as_lyrics()

    def _repeat_phrases(self, phrases: list[Phrase]) -> None:
        by_line = defaultdict[int, list[Phrase]](list)
        for phrase in phrases:
            by_line[phrase.line].append(phrase)
        for at, own in by_line.items():
            pieces = (line := self._song.lines[at]).split()
            for place, (_, start, end, times) in enumerate(own):
                more = self._copies([" ".join(pieces[start:end])], times - 1, times)
                own[place] = Phrase(at, start, end, 1 + len(more))
            self._rows[at][0] = " ".join(written_line(line, own))

    def _between(self, start: int, end: int) -> list[Row]:
        rows = list(self._rows[start]) if start < end else []
        for at in range(start + 1, end):
            rows += [row for own in self._above.get(at, ()) for row in own] + self._rows[at]
        return rows

    def _labels(self, part: Part, source: Part) -> list[Mark]:
        """A repeat is sung by those who sang it first, unless its own label names others."""
        own = self._song.marks[part.start][part.place]
        if source.place < 0:
            return [Mark(MarkKind.SECTION, source.label.kind)]
        heading = read_heading(own.text)
        if heading and heading.names and heading.is_sure and not part.label.says_again:
            return [own]
        marks = self._song.marks[source.start][source.place :]
        return [mark for mark in marks if mark.kind in (MarkKind.LABEL, MarkKind.VOICE)]

    def _copies(self, rows: list[Row], count: int, times: int) -> list[Row]:
        """As many of `count` copies as the limits allow, for a passage sung `times` in all."""
        size = sum(len(row) + 1 if isinstance(row, str) else _MARK_SIZE for row in rows)
        allowed = count - max(times - MOST_TIMES, 0)
        if allowed * size > self._room:
            allowed, self._room = max(self._room, 0) // size, 0  # Nothing more is copied.
        self._room -= allowed * size
        self._notes.update([CAPPED] * (allowed < count))
        return rows * allowed

    def _as_lyrics(self) -> Lyrics:
        lines: list[str] = []
        marks, starts = defaultdict[int, list[Mark]](list), {0}
        for at, own in enumerate([*self._rows, []]):
            for row in [row for rows in self._above.get(at, ()) for row in rows] + own:
                if isinstance(row, str):
                    lines.append(row)
                    continue
                marks[len(lines)].append(row)
                if row.kind in (MarkKind.GAP, MarkKind.LABEL, MarkKind.SECTION):
                    starts.add(len(lines))
        notes = [*self._song.notes, *sorted(self._notes)]
        placed = {at: tuple(own) for at, own in marks.items()}
        return Lyrics(lines, sorted(starts - {len(lines)}), notes=notes, marks=placed)
