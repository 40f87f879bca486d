"""Which written section a label stands for, where it has no lines of its own."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from ...text.labels.headings import Role
from ...text.lazy import lazy
from ...text.songs import Lyrics, MarkKind
from ..sections.labels import CHORUSES, Label
from ..sections.outline import Part, are_alike, is_scrap

GUESSED_SECTION = "a label stands for a repeat, and which {} it means is guessed"
UNWRITTEN = "a repeat is not sung: nothing shows which lines are the {}"
_NUMBERED = lazy(r"(\d) ?-(?: |(?=[^\W\d]))")  # `1 - A line`, to which `Repeat 1` refers


def references(song: Lyrics, parts: list[Part], notes: set[str]) -> Iterator[tuple[Part, Part]]:
    """Each bare label that is sung, with the section that it means."""
    written = [part for part in parts if part.start < part.end]
    bare = {part for part in parts if part.start == part.end and not _is_silent(song, part)}
    if not bare:
        return
    kinds = {part.label.kind for part in bare}
    abbreviates = not kinds.isdisjoint(CHORUSES)
    # Until a section of a name has been passed, that name means the first one further down.
    latest = {key: part for part in reversed(written) for key in _keys(part.label)}
    unlabelled = _unlabelled(song, written)
    passed: set[tuple[str, str, int]] = set()
    varied: set[tuple[str, str, int]] = set()
    for part in parts:
        label, keys = part.label, _keys(part.label)
        for key in keys if part.start < part.end and label.kind in kinds else ():
            if key in passed and key not in varied and not are_alike(song, part, latest[key]):
                varied.add(key)
            if not is_scrap(part, latest[key]):
                latest[key] = part
            passed.add(key)
        is_asked = label.says_again or label.times or label.kind in CHORUSES
        # A bare `[Bridge]` is usually played, unless it had words and the typist abbreviates.
        is_habit = abbreviates and label.kind in ("verse", "bridge") and keys[0] in passed
        if part not in bare or not (is_asked or is_habit):
            continue
        keys = keys if label.kind in CHORUSES or not label.number else keys[:1]
        match = next((key for key in keys if key in latest and label.kind), None)
        source = latest[match] if match else unlabelled.get((label.kind, label.number))
        if source and not source.is_open:
            is_sure = match and match not in varied and (match == keys[0] or label.number < 2)
            notes.update([GUESSED_SECTION.format(label.kind)] * (bool(label.kind) and not is_sure))
            yield part, source
        elif label.says_again or label.kind == "chorus":
            notes.add(UNWRITTEN.format(label.kind or "passage"))


def _keys(label: Label) -> list[tuple[str, str, int]]:
    """From the closest to the loosest. Both `Chorus` and `Chorus 1` name the first."""
    kind, word = label.kind, label.word
    return [(kind, word, label.number or 1), (kind, word, 0), (kind, "", -1)]


def _is_silent(song: Lyrics, part: Part) -> bool:
    """Also where a note such as `[Scatting]` or `[?]` stands in the place of its words."""
    below = song.marks[part.start][part.place + 1 :][:1]
    is_noted = any(mark.kind is MarkKind.NOTE and not mark.is_in_line for mark in below)
    return part.label.is_silent or is_noted or not (part.label.kind or part.label.number)


def _unlabelled(song: Lyrics, written: list[Part]) -> dict[tuple[str, int], Part]:
    """By kind and number, the stanzas without a label that a repeat can still mean."""
    labelled = {part.start for part in written}
    edges = pairwise([*song.stanza_starts, len(song.lines)])
    stanzas = [(start, end) for start, end in edges if start not in labelled]
    found: dict[tuple[str, int], tuple[int, int]] = {}
    if len(song.stanza_starts) > 1 and stanzas:
        if not any(part.label.kind == "verse" for part in written):
            found["verse", 1] = stanzas[0]
        texts = {tuple(song.lines[start:end]): (start, end) for start, end in stanzas}
        counts = Counter(tuple(song.lines[start:end]) for start, end in stanzas)
        if counts[text := max(counts, key=counts.__getitem__)] > 1:
            found["chorus", 0] = texts[text]
    for start, end in stanzas:
        notes = [mark.text for mark in song.marks.get(start, ()) if mark.kind is MarkKind.NOTE]
        if number := _NUMBERED.match(f"{notes[0]} - " if notes else song.lines[start]):
            found["", int(number[1])] = start, end
    return {key: Part(*span, Label(Role.PART, kind=key[0]), -1) for key, span in found.items()}
