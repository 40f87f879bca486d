"""What a label says of its section: its kind, its number, and how often it is sung."""

from functools import cache, lru_cache
from typing import NamedTuple

from ...text.labels.headings import UNSUNG, Role, is_plain, read_heading
from ...text.labels.kinds import read_part
from ...text.labels.performers import Cast
from ...text.labels.repeats import says_again, times_in

CHORUSES = "pre-chorus", "chorus", "post-chorus"


class Label(NamedTuple):
    role: Role
    name: str = ""  # `Verse 2`
    kind: str = ""  # empty where the name does not tell
    word: str = ""  # `hook`
    number: int = 0
    times: int = 0  # how often it is sung, if the label says so
    says_again: bool = False  # `Repeat chorus`
    is_silent: bool = False  # `Chorus: Instrumental`


@cache
def _nobody() -> Cast:
    return Cast("", "")


@lru_cache(maxsize=16384)
def read_label(text: str) -> Label | None:
    """None for a credit, or a note such as `Laughs`."""
    if not (heading := read_heading(text)):
        return None
    if heading.role == Role.PART:
        kind, word, number = read_part(heading.part)
        if kind == "other" and heading.names and not heading.is_sure:
            kind = ""  # `Drop Dead` may be a name.
        if is_plain(text):
            return Label(Role.PART, heading.part, kind, word, number)
        is_again, silent = says_again(heading.part), bool(UNSUNG.search(text))
        return Label(Role.PART, heading.part, kind, word, number, times_in(text), is_again, silent)
    if not is_plain(text) and says_again(text):  # `Repeat 1`, `Repeat to fade`
        times = times_in(text)
        number = 0 if times else read_part(text)[2]
        return Label(Role.PART, number=number, times=times, says_again=True)
    is_note = heading.role == Role.NAMES and not _nobody().names_in(heading)
    return None if is_note else Label(heading.role)
