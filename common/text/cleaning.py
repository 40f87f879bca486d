"""Turns lyrics as scraped into the lines that are sung."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from .characters import mend_characters
from .labels import LABEL_STARTS, REPEAT_MARK, after_label, without_brackets
from .lrc import TIMED, without_stamps
from .page_noise import remove_page_noise

_HAS_WORD = re.compile(r"[^\W_]").search
_SPACES = re.compile("  +")
# The classes of its four letters rule out most lines before the slower list is tried.
_CLASSES = "".join(
    f"[{re.escape(''.join(sorted(set(one))))}]" for one in zip(*LABEL_STARTS, strict=True)
)
_LABEL_START = f"(?i:(?={_CLASSES})(?:{'|'.join(sorted(LABEL_STARTS))}))"
_ORDINARY = r"[^\x00-\x1f\x7f-\xa0\u1680\u2000-\u200f\u2028-\u202f\u205f\u3000\[{(]*+"
# Few lines need work. This takes a run of those that surely need none, and then one that may.
_PLAIN_LINE = (
    rf"(?!{_LABEL_START})['\"]?[^\W\d_]{_ORDINARY}(?:\((?![xX×rR\d]){_ORDINARY})*+(?<![ \d])\n"
)
_RUNS = re.compile(rf"((?:{_PLAIN_LINE})*+)([^\n]*+\n|\Z)")
_PLACEHOLDER_CHARACTERS = 200
_NOT_TRANSCRIBED = re.compile(
    r"\W*(?:(?:the )?lyrics (?:for this song )?(?:have yet to be|are not|not yet|not available"
    r"|will be (?:added|available)|coming soon|are tba|available upon|not confirmed).*"
    r"|(?:unreleased|tba|n/a|no lyrics(?: found| available)?|not yet available)\W*)",
    re.IGNORECASE,
)
_INSTRUMENTAL = re.compile(r"\W*(?:this (?:song|track|music) is )?(?:an )?instrumental\W*", re.I)


class Lyrics(NamedTuple):
    """Non-empty lines with single spaces between words. Without lines, `absence` says why."""

    lines: list[str]
    stanza_starts: list[int]
    absence: str = ""

    def text(self) -> str:
        """With an empty line between stanzas."""
        bounds = pairwise([*self.stanza_starts, len(self.lines)])
        return "\n\n".join("\n".join(self.lines[start:end]) for start, end in bounds)


def clean(text: str) -> Lyrics:
    text = remove_page_noise(mend_characters(text))
    if "[" in text and TIMED.search(text):
        text = without_stamps(text)
    lines, stanza_starts = _sung_lines(text)
    if len(text) <= _PLACEHOLDER_CHARACTERS:
        whole = " ".join(lines)
        if _INSTRUMENTAL.fullmatch(whole):
            lines = []
        elif _NOT_TRANSCRIBED.fullmatch(whole):
            return Lyrics([], [], "no lyrics, only a placeholder")
    if not lines:
        return Lyrics([], [], "instrumental" if "instrumental" in text.lower() else "no lyrics")
    return Lyrics(lines, stanza_starts)


def _sung_lines(text: str) -> tuple[list[str], list[int]]:
    lines: list[str] = []
    stanza_starts: list[int] = []
    starts_stanza = True
    text = _SPACES.sub(" ", text) if "  " in text else text
    for plain, other in _RUNS.findall(text + "\n"):
        if plain:
            if starts_stanza:
                stanza_starts.append(len(lines))
            lines += plain[:-1].split("\n")
            starts_stanza = False
        for line in other.splitlines():
            line, starts_stanza = _mend_line(line, starts_stanza)
            if line:
                if starts_stanza:
                    stanza_starts.append(len(lines))
                lines.append(line)
                starts_stanza = False
    if len(stanza_starts) == len(lines) > 3:
        return lines, [0]  # Double-spaced text has no stanzas of one line each.
    return lines, stanza_starts


@lru_cache(maxsize=4096)
def _mend_line(line: str, starts_stanza: bool) -> tuple[str, bool]:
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
    line = " ".join(REPEAT_MARK.sub(" ", line.strip()).split())
    return line if _HAS_WORD(line) else "", starts_stanza
