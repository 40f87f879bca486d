"""Turns lyrics as scraped into the lines that are sung."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from .characters import mend_characters
from .chords import remove_chords
from .credits import without_credits
from .flattened import split_at_separators, unpack_list
from .labels import LABEL_STARTS, REPEAT_MARK, after_label, without_brackets
from .lrc import is_timed, without_stamps
from .page_noise import remove_page_noise
from .placeholders import LONGEST_PLACEHOLDER, placeholder_kind
from .punctuated import punctuated_lines
from .subtitles import cue_text, is_subtitles
from .translations import without_appended, without_beside, without_interleaved
from .voices import without_voice_marks

_HAS_WORD = re.compile(r"[^\W_]").search
_SPACES = re.compile("  +")


def _either_case(words: Iterable[str]) -> str:
    """A pattern for words of one length, as a tree of letters, which fails soonest."""
    branches = []
    for letter, group in groupby(sorted(words), key=lambda word: word[:1]):
        if letter:
            rest = _either_case(word[1:] for word in group)
            branches.append(f"[{letter}{letter.upper()}]{rest}")
    return f"(?:{'|'.join(branches)})" if len(branches) > 1 else "".join(branches)


_LABEL_START = _either_case(LABEL_STARTS)
_ORDINARY = r"[^\x00-\x1f\x7f-\xa0\u1680\u2000-\u200f\u2028-\u202f\u205f\u3000\[{(]*+"
# Few lines need work. A run is a gap, the lines that surely need none, and one that may.
_PLAIN_LINE = (
    rf"(?:\((?![xX×rR]))?+(?!{_LABEL_START})['\"]?[^\W\d_]{_ORDINARY}"
    rf"(?:\((?![xX×rR\d]){_ORDINARY})*+(?<![ \d])\n"
)
_GAP = r"(?:\[(?:Verse|Chorus|Pre-Chorus|Intro|Outro|Bridge|Hook)\b[^\[\]{}\n]{0,200}+\])?+ ?\n"
_RUNS = re.compile(rf"((?:{_GAP})*+)((?:{_PLAIN_LINE})*+)((?!{_GAP})[^\n]*+\n)?")
_PLACEHOLDER_LINES = 5
# Each returns the list it was given, or one as long with what is not sung taken out.
Step = Callable[[list[str]], list[str]]
_TIMED_STEPS = (without_credits, without_voice_marks, without_beside)
# Lines that have each their own time are all sung, in whatever language.
_STEPS = (*_TIMED_STEPS, without_interleaved)


class Lyrics(NamedTuple):
    """Non-empty lines with single spaces between words. Without lines, `absence` says why."""

    lines: list[str]
    stanza_starts: list[int]
    absence: str = ""
    restored: bool = False  # It had no line breaks, and was cut at its punctuation.

    def text(self) -> str:
        """With an empty line between stanzas."""
        bounds = pairwise([*self.stanza_starts, len(self.lines)])
        return "\n\n".join("\n".join(self.lines[start:end]) for start, end in bounds)


def labelled_text(text: str) -> tuple[str, Sequence[Step]]:
    """The text with its labels still in it, and the steps that its sung lines have yet to take."""
    text = remove_page_noise(mend_characters(unpack_list(text)))
    steps: Sequence[Step] = _TIMED_STEPS
    if is_subtitles(text):
        text = cue_text(text)
    elif is_timed(text):
        text = without_stamps(text)
    else:
        steps = _STEPS
    return without_appended(split_at_separators(remove_chords(text))), steps


def clean(text: str) -> Lyrics:
    labelled, steps = labelled_text(text)
    song = _sung_lines(labelled)
    if absence := _absence(song.lines):
        return Lyrics([], [], absence)
    for step in steps:
        if (lines := step(song.lines)) is not song.lines:
            song = _edited(song, lines)
    if not song.lines:
        said = remove_page_noise(mend_characters(text)).lower()  # A page's title does not count.
        return Lyrics([], [], "instrumental" if "instrumental" in said else "no lyrics")
    if absence := _absence(song.lines):
        return Lyrics([], [], absence)
    return restored(single_spaced(song))


def single_spaced(song: Lyrics) -> Lyrics:
    """Double-spaced text has no stanzas of one line each."""
    return Lyrics(song.lines, [0]) if len(song.stanza_starts) == len(song.lines) > 3 else song


def restored(song: Lyrics) -> Lyrics:
    """A song without line breaks gets the lines that its punctuation marks."""
    lines = punctuated_lines(song.lines[0]) if len(song.lines) == 1 else []
    return Lyrics(lines, [0], restored=True) if lines else song


def _absence(lines: list[str]) -> str:
    if len(lines) > _PLACEHOLDER_LINES or len(whole := " ".join(lines)) > LONGEST_PLACEHOLDER:
        return ""
    return placeholder_kind(whole)


def _edited(song: Lyrics, lines: list[str]) -> Lyrics:
    """The song with `lines` in the place of its own. Those left without words are dropped."""
    edited, starts, starts_stanza = Lyrics([], []), set(song.stanza_starts), False
    for at, line in enumerate(lines):
        starts_stanza |= at in starts
        if _HAS_WORD(line):
            if starts_stanza:
                edited.stanza_starts.append(len(edited.lines))
            edited.lines.append(line)
            starts_stanza = False
    return edited


def _sung_lines(text: str) -> Lyrics:
    lines: list[str] = []
    stanza_starts: list[int] = []
    starts_stanza = True
    text = text.replace("\u2005", " ").replace("\u205f", " ")  # Genius strews these about.
    text = _SPACES.sub(" ", text) if "  " in text else text
    for gap, plain, other in _RUNS.findall(text + "\n"):
        starts_stanza |= bool(gap)
        if plain:
            if starts_stanza:
                stanza_starts.append(len(lines))
            lines += plain[:-1].split("\n")
            starts_stanza = False
        for line in other.splitlines():
            line, starts_stanza = mend_line(line, starts_stanza)
            if line:
                if starts_stanza:
                    stanza_starts.append(len(lines))
                lines.append(line)
                starts_stanza = False
    return Lyrics(lines, stanza_starts)


@lru_cache(maxsize=4096)
def mend_line(line: str, starts_stanza: bool) -> tuple[str, bool]:
    """What is sung in a line, and whether the next sung line starts a stanza."""
    if not (line := " ".join(line.split())):
        return "", True
    if "[" in line or "{" in line:
        line, starts_section = without_brackets(line)
        starts_stanza |= starts_section
        if line == " ":
            return "", starts_stanza
    if (rest := after_label(line.strip(), starts_stanza)) is not None:
        line, starts_stanza = rest, True
    if "(" in (line := line.strip()) or line[-1:].isdigit() or len(line) == 2:
        line = REPEAT_MARK.sub(" ", line)
    line = " ".join(line.split())
    return line if _HAS_WORD(line) else "", starts_stanza
