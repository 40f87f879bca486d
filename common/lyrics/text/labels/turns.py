"""Who sings from which line on, as a song's labels and cues tell."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..lazy import lazy
from ..songs import Lyrics, Mark, MarkKind, Songs, any_between
from ..utf8 import bytes_of
from .headings import Heading, Role, read_heading
from .performers import Cast
from .voices import may_be_name

_GAP, _LABEL, _VOICE = MarkKind.GAP, MarkKind.LABEL, MarkKind.VOICE
_MOST_VOICES = 16  # More names before colons are a list, such as one of albums.
_WIDE_COLON = "：".encode()[-1]
_ASIDE_OR_CUE = lazy(r"\(([^()]{1,80})\):?|([^:：]{1,80})[:：]")


class Turn(NamedTuple):
    names: list[str]  # none for the song's artist
    is_set_off: bool  # An empty row stands above it.


class _Label(NamedTuple):
    line: int  # the first that is sung below it
    text: str
    is_set_off: bool
    cue: str = ""  # a line such as `Ann:` or `(Ann)`, which is sung unless it proves to be a name


def with_singers(songs: Songs) -> Iterator[tuple[int, Lyrics]]:
    """The songs that may name who sings, after their numbers. The others need no `Cast`."""
    is_marked = songs.has_mark(_may_name)
    text, bounds = bytes_of(songs.lines)
    first, last = text[bounds[:-1]], text[bounds[1:] - 1]
    is_set_off = np.zeros(len(first) + 1, np.bool_)
    is_set_off[songs.song_start] = True
    is_set_off[songs.song_start[songs.marks.song] + songs.marks.rows[:, 0]] = True
    is_cue = (last == ord(":")) | is_set_off[:-1] & ((first == ord("(")) | (last == _WIDE_COLON))
    has_cue = any_between(is_cue, songs.song_start)
    for number in (is_marked | has_cue).nonzero()[0].tolist():
        song = songs[number]
        if is_marked[number] or any(cue.is_set_off or cue.cue[-1] == ":" for cue in _cues(song)):
            yield number, song


def _may_name(mark: Mark) -> bool:
    return mark.kind is _VOICE or (mark.kind is _LABEL and _has_names(mark.text))


@lru_cache(maxsize=16384)
def _has_names(label: str) -> bool:
    heading = read_heading(label)
    return bool(heading and (heading.names or heading.part not in ("", label)))


def turns_in(
    song: Lyrics, cast: Cast, unsung: Collection[tuple[int, int]]
) -> tuple[dict[int, Turn], set[int]]:
    """The turns by their first lines, and the lines that are cues.

    `unsung` has the line and the place of each label that names no lines.
    """
    labels = sorted([*_cues(song), *_labels(song, unsung)], key=lambda label: label.line)
    turns: dict[int, Turn] = {}
    cues, roles = set[int](), dict[int, Role]()
    headings = _headings(song, labels, cast)
    named = {heading: cast.names_in(heading) for heading in set(headings) if heading}
    for label, heading in zip(labels, headings, strict=True):
        names = named[heading] if heading else []
        if not heading or (heading.role == Role.NAMES and not names):
            continue
        if label.cue:
            cues.add(label.line - 1)
        # `[Ann]` above `[Verse 1]` is one label, and so is the reverse.
        is_joined = label.line in turns and not label.is_set_off
        if is_joined and roles[label.line] == Role.NAMES and not names:
            names = turns[label.line].names
        turns[label.line] = Turn(names, label.is_set_off and label.line not in turns)
        roles[label.line] = heading.role
    return turns, cues


def _cues(song: Lyrics) -> Iterator[_Label]:
    for at, line in enumerate(song.lines):
        if line[-1] in ":：)" and (cue := _ASIDE_OR_CUE.fullmatch(line)):
            yield _Label(at + 1, cue[1] or cue[2], not at or at in song.marks, line)


def _labels(song: Lyrics, unsung: Collection[tuple[int, int]]) -> Iterator[_Label]:
    voices = {one.text for own in song.marks.values() for one in own if one.kind is _VOICE}
    for at, marks in song.marks.items():
        for place, mark in enumerate(marks):
            is_set_off = bool(place) and marks[place - 1].kind is _GAP
            if mark.kind is _LABEL and (at, place) not in unsung:
                yield _Label(at, mark.text, is_set_off)
            elif mark.kind is _VOICE and len(voices) <= _MOST_VOICES:
                yield _Label(at, mark.text.strip(" ()（）【】"), is_set_off)


def _headings(song: Lyrics, labels: list[_Label], cast: Cast) -> list[Heading | None]:
    """Names that follow a part are met first, and then vouch for those that stand alone."""
    texts = dict.fromkeys(label.text for label in labels if not label.cue)
    found = (read_heading(text, cast.is_known) for text in texts if _has_names(text))
    cast.meet(one for one in found if one and one.part)
    named_cues = set(filter(may_be_name, {one.text for one in labels if one.cue.endswith(":")}))

    known = {text: read_heading(text, cast.is_known) for text in {one.text for one in labels}}

    def read(label: _Label) -> Heading | None:
        heading = known[label.text]
        if not heading or not label.cue:
            return heading
        is_name = heading.role == Role.NAMES and heading.is_sure
        if not label.cue.endswith(":"):
            return heading if is_name and label.is_set_off else None
        is_cue = label.is_set_off and label.text in named_cues
        is_cue &= len(named_cues) > 1 or " " in label.text
        return heading if is_name or is_cue else None

    headings = list(map(read, labels))
    has_names = any(one and one.role == Role.NAMES for one in headings)
    if has_names and all(line == line.lower() for line in song.lines):
        # In a song without capitals, a name needs none.
        headings = [one and one._replace(is_sure=one.is_sure or not one.part) for one in headings]
    cast.meet(one for one in headings if one and one.names)
    return headings
