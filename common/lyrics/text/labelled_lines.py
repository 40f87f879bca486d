"""Reads a song as `clean` does, but keeps its labels and says what each one means."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .cleaning import labelled, plain_text
from .headings import Heading, Kind, is_part_and_names, read_heading
from .labels import BRACKETED, NUMBER, TIMES, after_label, mend_line
from .lazy import lazy
from .performers import Cast
from .voices import may_be_name, without_voice_marks

_PLAIN_PARTS = r"(?:pre-?|post-?)?(?:verse|chorus|hook|bridge|intro|outro|refrain|куплет|припев)"
# Without line breaks, a label shows only by its brackets or its colon.
_RUN_IN = lazy(
    rf"\({_PLAIN_PARTS}(?: ?(?:{NUMBER}|{TIMES}))?(?::[^()]{{0,80}})?\)"
    rf"|(?<!\w){_PLAIN_PARTS}(?: ?(?:{NUMBER}))? ?:",
    re.IGNORECASE,
)
_MOST_VOICES = 16  # More names before colons are a list, such as one of albums.
_ASIDE_OR_CUE = lazy(r"\(([^()]{1,80})\):?|([^:：]{1,80})[:：]")


class Line(NamedTuple):
    """A label, a sung line, or neither: a gap between stanzas."""

    label: str = ""
    sung: str = ""
    is_cue: bool = False  # `Ann:` or `(Ann)`, which is sung unless it proves to be a name


def read_lines(text: str, cast: Cast) -> tuple[list[Line], bool]:
    """The song as `clean` reads it, with its labels kept; and whether it lacks line breaks."""
    text, steps = labelled(plain_text(text))
    is_unbroken, lines = len(text.strip().splitlines()) == 1, list[Line]()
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


def _edited(lines: list[Line], edits: Iterator[str], are_voices: bool) -> Iterator[Line]:
    """The lines after a step of cleaning. The voice marks that it took become labels."""
    for line in lines:
        if not line.sung or (kept := next(edits)) == line.sung:
            yield line
            continue
        if are_voices:
            yield Line(line.sung.removesuffix(kept).strip(" ()（）【】"))
        if any(map(str.isalnum, kept)):
            yield Line(sung=kept)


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


def _read_line(line: str, starts_stanza: bool) -> Iterator[Line]:
    if not line:
        yield Line()
        return
    position = 0
    while found := BRACKETED.match(line, position):
        if mend_line(found[0], starts_stanza)[0] and not is_part_and_names(found[1]):
            break  # a sentence, which is sung
        yield Line(found[1].strip() or "?")
        position = found.end() + line.startswith(":", found.end())
        position += line.startswith(" ", position)
    line = line[position:]
    if (rest := after_label(line, starts_stanza)) is not None:
        label = line.removesuffix(rest).strip()
        yield Line(label[1:].removesuffix(":").removesuffix(")") if label[0] == "(" else label)
        line = rest
    if sung := mend_line(line, False)[0]:
        cue = _ASIDE_OR_CUE.fullmatch(sung)
        yield Line(cue[1] or cue[2], sung, True) if cue else Line(sung=sung)


def headings_of(lines: list[Line], cast: Cast) -> list[Heading | None]:
    """Names that follow a part are met first, and then vouch for those that stand alone."""
    labels = dict.fromkeys(line.label for line in lines if line.label and not line.is_cue)
    cast.meet(one for label in labels if (one := read_heading(label, cast.is_known)) and one.part)
    cues = {line.label for line in lines if line.is_cue and line.sung.endswith(":")}
    named_cues = set(filter(may_be_name, cues))
    is_lower = all(line.sung == line.sung.lower() for line in lines)

    def read(line: Line, starts_stanza: bool) -> Heading | None:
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

    before = [Line(), *lines]
    headings = [read(line, not last.sung) for line, last in zip(lines, before, strict=False)]
    cast.meet(filter(None, headings))
    return headings
