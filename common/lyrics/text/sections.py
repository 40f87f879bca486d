"""Cuts a song into its sections, or into each performer's verses."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, groupby
from typing import NamedTuple

from .cleaning import Lyrics, clean, labelled_text, mend_line, restored, single_spaced
from .headings import Heading, Kind, is_part_and_names, read_heading
from .labels import BRACKETED, NUMBER, TIMES, after_label
from .performers import Cast
from .voices import may_be_name, without_voice_marks

_PLAIN_PARTS = r"(?:pre-?|post-?)?(?:verse|chorus|hook|bridge|intro|outro|refrain|куплет|припев)"
# Without line breaks, a label shows only by its brackets or its colon.
_RUN_IN = re.compile(
    rf"\({_PLAIN_PARTS}(?: ?(?:{NUMBER}|{TIMES}))?(?::[^()]{{0,80}})?\)"
    rf"|(?<!\w){_PLAIN_PARTS}(?: ?(?:{NUMBER}))? ?:",
    re.IGNORECASE,
)
_MOST_VOICES = 16  # More names before colons are a list, such as one of albums.
_ASIDE_OR_CUE = re.compile(r"\(([^()]{1,80})\):?|([^:：]{1,80})[:：]")


class Excerpt(NamedTuple):
    """What one row scores."""

    section: str | None
    performer: str | None
    lyrics: Lyrics


class _Line(NamedTuple):
    """A label, a sung line, or neither: a gap between stanzas."""

    label: str = ""
    sung: str = ""
    is_cue: bool = False  # `Ann:` or `(Ann)`, which is sung unless it proves to be a name


@dataclass
class _Section:
    kind: Kind = Kind.UNSUNG  # also that of a stanza without a label
    part: str = ""
    names: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)  # with empty ones between stanzas


def excerpts(text: str, artist: str | None, title: str | None, by: str) -> list[Excerpt]:
    """At least one: a song in which nothing is sung stays whole, so that its note says why."""
    cast, whole = Cast(artist or "", title or ""), clean(text)
    lines, is_unbroken = _read_lines(text, cast) if whole.lines else ([], False)
    if not (sections := _sections(lines, cast)):
        return [Excerpt(None, artist or None, whole)]
    performers = cast.everyone([section.names for section in sections])
    if by == "section":
        parts = [one.part or f"Section {number}" for number, one in enumerate(sections, 1)]
        lyrics = (_lyrics(section.lines, is_unbroken) for section in sections)
        return list(map(Excerpt, parts, map(_listed, performers), lyrics))
    verses = defaultdict[str | None, list[str]](list)
    for names, section in zip(performers, sections, strict=True):
        for name in list[str | None](names) or [None]:
            verses[name] += ["", *section.lines]
    return [Excerpt(None, name, _lyrics(own, is_unbroken)) for name, own in verses.items()]


def _lyrics(lines: list[str], is_unbroken: bool) -> Lyrics:
    """The lines are not cleaned again: out of their song, some would pass for noise."""
    if is_unbroken:
        return restored(Lyrics([" ".join(filter(None, lines))], [0]))
    stanzas = [list(stanza) for is_sung, stanza in groupby(lines, bool) if is_sung]
    starts = accumulate(map(len, stanzas[:-1]), initial=0)
    return single_spaced(Lyrics(list(filter(None, lines)), list(starts)))


def _listed(names: list[str]) -> str | None:
    return " & ".join(filter(None, [", ".join(names[:-1]), *names[-1:]])) or None


def _read_lines(text: str, cast: Cast) -> tuple[list[_Line], bool]:
    """The song as `clean` reads it, with its labels kept; and whether it lacks line breaks."""
    text, steps = labelled_text(text)
    is_unbroken, lines = len(text.strip().splitlines()) == 1, list[_Line]()
    for row in text.splitlines():
        for piece in _cut_at_labels(" ".join(row.split()), cast, is_unbroken):
            lines += _read_line(piece, not lines or not lines[-1].sung)
    for step in steps:
        sung = [line.sung for line in lines if line.sung]
        if (kept := step(sung)) is not sung:
            marks = set(map(str.removesuffix, sung, kept))
            are_voices = step is without_voice_marks and len(marks) <= _MOST_VOICES
            lines = list(_edited(lines, iter(kept), are_voices))
    return lines, is_unbroken


def _edited(lines: list[_Line], edits: Iterator[str], are_voices: bool) -> Iterator[_Line]:
    """The lines after a step of cleaning. The voice marks that it took become labels."""
    for line in lines:
        if not line.sung or (kept := next(edits)) == line.sung:
            yield line
            continue
        if are_voices:
            yield _Line(line.sung.removesuffix(kept).strip(" ()（）【】"))
        if any(map(str.isalnum, kept)):
            yield _Line(sung=kept)


def _cut_at_labels(row: str, cast: Cast, is_unbroken: bool) -> Iterator[str]:
    """Give a line of its own to each label that stands inside one."""
    labels = []
    for found in BRACKETED.finditer(row):
        heading = read_heading(found[1], cast.is_known) if found.start() else None
        if heading and (is_unbroken or heading.names or heading.part.istitle()):
            is_named = heading.kind == Kind.NAMES and cast.names_in(heading)
            if heading.kind != Kind.NAMES or (is_named and (is_unbroken or heading.is_sure)):
                labels.append(found.span())
    if is_unbroken:
        bare = BRACKETED.sub(lambda found: "_" * len(found[0]), row)
        labels += [found.span() for found in _RUN_IN.finditer(bare)]
    position = 0
    for start, end in sorted(labels):
        yield from filter(None, [row[position:start].strip(), row[start:end]])
        position = end
    if not labels or row[position:].strip():
        yield row[position:].strip()


def _read_line(line: str, starts_stanza: bool) -> Iterator[_Line]:
    if not line:
        yield _Line()
        return
    position = 0
    while found := BRACKETED.match(line, position):
        if mend_line(found[0], starts_stanza)[0] and not is_part_and_names(found[1]):
            break  # a sentence, which is sung
        yield _Line(found[1].strip() or "?")
        position = found.end() + line.startswith(":", found.end())
        position += line.startswith(" ", position)
    line = line[position:]
    if (rest := after_label(line, starts_stanza)) is not None:
        label = line.removesuffix(rest).strip()
        yield _Line(label[1:].removesuffix(":").removesuffix(")") if label[0] == "(" else label)
        line = rest
    if sung := mend_line(line, False)[0]:
        cue = _ASIDE_OR_CUE.fullmatch(sung)
        yield _Line(cue[1] or cue[2], sung, True) if cue else _Line(sung=sung)


def _headings(lines: list[_Line], cast: Cast) -> list[Heading | None]:
    """Names that follow a part are met first, and then vouch for those that stand alone."""
    labels = dict.fromkeys(line.label for line in lines if line.label and not line.is_cue)
    cast.meet(one for label in labels if (one := read_heading(label, cast.is_known)) and one.part)
    cues = {line.label for line in lines if line.is_cue and line.sung.endswith(":")}
    named_cues = set(filter(may_be_name, cues))
    is_lower = all(line.sung == line.sung.lower() for line in lines)

    def read(line: _Line, starts_stanza: bool) -> Heading | None:
        heading = read_heading(line.label, cast.is_known) if line.label else None
        if not heading or not line.is_cue:
            is_plain = heading and is_lower and heading.kind == Kind.NAMES
            return heading._replace(is_sure=True) if heading and is_plain else heading
        is_name = heading.kind == Kind.NAMES and heading.is_sure
        if not line.sung.endswith(":"):
            return heading if is_name and starts_stanza else None
        is_cue = starts_stanza and line.label in named_cues
        is_cue &= len(named_cues) > 1 or " " in line.label
        return heading if is_name or is_cue else None

    before = [_Line(), *lines]
    headings = [read(line, not last.sung) for line, last in zip(lines, before, strict=False)]
    cast.meet(filter(None, headings))
    return headings


def _sections(lines: list[_Line], cast: Cast) -> list[_Section]:
    headings = _headings(lines, cast)
    # Where verses have labels, all has. Elsewhere a chorus ends with its stanza.
    labels_all = any(heading and heading.kind == Kind.VERSE for heading in headings)
    is_sung = [bool(line.sung) for line in lines]
    is_double_spaced = sum(is_sung) > 3 and not any(map(min, is_sung, is_sung[1:]))
    sections, written_out, after_gap = [_Section()], set[str](), False
    for line, heading in zip(lines, headings, strict=True):
        last, names = sections[-1], cast.names_in(heading) if heading else []
        if heading and (heading.kind != Kind.NAMES or names):
            sections.append(_next_section(last, heading, names, after_gap))
            after_gap = False
        elif not (line.label or line.sung):
            after_gap = not is_double_spaced
        elif not line.sung:
            if last.lines and mend_line(f"[{line.label}]", False)[1]:
                last.lines.append("")  # A note starts a stanza, as in the whole song.
        else:
            part = last.part.lower().rstrip(" 0123456789")
            if after_gap and _ends_at_gap(last, labels_all, part in written_out):
                sections.append(_Section())
            elif after_gap:
                last.lines.append("")
            elif not last.lines:
                written_out.add(part)
            sections[-1].lines.append(line.sung)
            after_gap = False
    return [section for section in sections if section.lines]


def _next_section(last: _Section, heading: Heading, names: list[str], after_gap: bool) -> _Section:
    """`[Verse 1]` above `[Ann]` is one label, and a verse keeps its name as voices take turns."""
    if heading.kind == Kind.NAMES and last.part and not after_gap:
        return _Section(last.kind, last.part, names)
    if last.kind == Kind.NAMES and not (last.lines or after_gap or names) and heading.part:
        names = last.names
    return _Section(heading.kind, heading.part, names)


def _ends_at_gap(section: _Section, labels_all: bool, was_written_out: bool) -> bool:
    if section.kind != Kind.OTHER_PART:
        return section.kind == Kind.UNSUNG
    if not section.lines:  # A label alone in its stanza stands for a chorus that is repeated.
        return was_written_out or section.part.lower().startswith("repeat")
    return not labels_all
