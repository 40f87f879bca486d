"""The ways in which a text without times carries a translation.

Two languages alone prove nothing, since many songs mix them. It takes a heading, or a second
track of lines that say what the first ones say.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pyarrow as pa

from .....runtime.kernel import Flags, Ints
from ...lazy import lazy
from ...sieve import Sieve, loosened
from ...songs import Lyrics, Notes
from ...utf8 import joined, matching
from .glossary import agreement
from .tracks import (
    FEWEST_LINES,
    NOTE,
    differ_in_script,
    is_second_track,
    is_sung_second,
    share_language,
)

_HEADING = lazy(
    r"\n\n[\[(*=# \n-]{0,20}+(?i:(?:[a-z]{4,10} )?(?:translation|transliteration"
    r"|romani[sz](?:ation|ed))(?: (?:in|to|into) \w+)?|romaji|pinyin|перевод(?: песни| на \w+)?"
    r"|(?:traducción|traduction|tradução|traduzione)(?: \w+){0,2}|(?:deutsche )?übersetzung"
    r"|中文翻译|翻译|译文|번역|和訳)[\])*=#:： -]*+\n"
)
APPENDED_TRIGGER = _HEADING.pattern
_BESIDE = lazy(
    r"([^\n/|(（【「〖]++)(?:[/|]++([^\n/|]++)|[(（【「〖]([^\n)）】」〗]++)[)）】」〗])"
    r"|([ -~]* )([^\n -~][^\na-zA-Z]*+)"
)
_OTHER_LETTERS = "\u0370-\u1dff\u3040-\ud7ff"
_OTHER_SCRIPT = Sieve(f"[{_OTHER_LETTERS}]")
_ENGLISH_WORD = lazy(r" (?:the|you|and|my|it|of|that|with|your|this|be|we) ")
# How far the paired lines must agree in meaning, beyond what unpaired ones do.
_AGREEMENT, _AGREEMENT_IN_PLAIN_LAYOUT = 0.3, 0.2
_SAMPLE = 12  # lines of a track, by which most songs are seen to have one language
_MANY_PAIRS = 12  # Hardly any song changes its language with every line for so long.


def without_appended(text: str, notes: Notes) -> str:
    """Cut the text at a heading such as `English translation:`, if another language follows."""
    if not (heading := _HEADING.search(text)):
        return text
    before, after = text[: heading.start()], text[heading.end() :]
    is_whole = before.count("\n") >= FEWEST_LINES - 1 and len(after) < 8 * len(before)
    # Under a heading for each stanza, more sung lines follow the first translation.
    is_repeated = heading[0].strip() in after
    if not is_whole or is_repeated or share_language([before], [after[-len(before) :]]):
        return text
    notes.add(NOTE)
    return before


def may_be_interleaved(lines: pa.StringArray, firsts: Ints, ends: Ints, stanzas: Ints) -> Flags:
    """A trigger for `without_interleaved`. It spares the songs whose two tracks are English."""
    sizes = ends - firsts
    found: Flags = (stanzas >= FEWEST_LINES) & (3 * stanzas >= sizes)
    if len(even := ((sizes % 2 == 0) & (sizes >= 2 * FEWEST_LINES)).nonzero()[0]):
        starts, counts = firsts[even], np.minimum(sizes[even] // 2, _SAMPLE)
        tracks = joined(lines, np.concatenate([starts, starts + 1]), np.tile(counts, 2), " ", 2)
        is_english = matching(tracks, f"^[^{_OTHER_LETTERS}]{{20,}}{_ENGLISH_WORD.pattern}")
        found[even] |= ~(is_english[: len(even)] & is_english[len(even) :])
    return found


def may_be_beside(lines: pa.StringArray, firsts: Ints) -> Flags:
    """A trigger for `without_beside`: two of a song's first three lines are of that form."""
    form = f"(?:{_BESIDE.pattern})"
    heads = joined(lines, firsts, np.full_like(firsts, 3), "\n")
    return matching(heads, loosened(rf"^{form}\n(?:.*\n)?{form}$"))


def without_interleaved(song: Lyrics, notes: Notes) -> list[str]:
    """Empty the lines that translate the one above or below them."""
    lines, size = song.lines, _group_size(song)
    if len(lines) < 2 * FEWEST_LINES or (len(lines) % 2 and not size):
        return lines
    if size:
        bounds = pairwise([*song.stanza_starts, len(lines)])
        starts: Sequence[int] = [start for start, end in bounds if end - start == size]
        first, second = ([lines[at + track] for at in starts] for track in (0, size - 1))
    else:
        starts, first, second = range(0, len(lines), 2), lines[::2], lines[1::2]
    if _look_alike(" ".join(first[:_SAMPLE]), " ".join(second[:_SAMPLE])):
        return lines
    if not _translates(first, second, is_set_apart=bool(size)):
        return lines
    if size > 2 and share_language(first, [lines[at + 1] for at in starts]):
        return lines
    notes.add(NOTE)
    sung = (size or 2) - 1 if is_sung_second(first, second) else 0
    unsung = {at + track for at in starts for track in range(size or 2) if track != sung}
    return ["" if at in unsung else line for at, line in enumerate(lines)]


def without_beside(lines: list[str], notes: Notes) -> list[str]:
    """Cut `sung / translated` or `sung (translated)`, if nearly all lines are of that form."""
    head = "".join(lines[:2])
    if len(lines) < FEWEST_LINES or (
        head.isascii() and "/" not in head and "|" not in head and head[-1] != ")"
    ):
        return lines
    if sum(map(bool, map(_BESIDE.fullmatch, lines[:4]))) < 3:
        return lines
    found = [_BESIDE.fullmatch(line) for line in lines]
    pairs = {
        at: [part.strip(" /|(-") for part in one.groups() if part]
        for at, one in enumerate(found)
        if one
    }
    first, second = ([pair[track] for pair in pairs.values()] for track in (0, 1))
    if len(pairs) < 0.85 * len(lines) or not _translates(first, second, is_set_apart=True):
        return lines
    notes.add(NOTE)
    sung = int(is_sung_second(first, second))
    return [pairs[at][sung] if at in pairs else line for at, line in enumerate(lines)]


def _look_alike(first: str, second: str) -> bool:
    """A quick test for two tracks in one language, which most songs pass."""
    if _OTHER_SCRIPT.found_in(first[:20] + second[:20]):
        return False
    if _ENGLISH_WORD.search(first) and _ENGLISH_WORD.search(second):
        return True
    words = set(first.lower().split())
    return len(words.intersection(second.lower().split())) > max(len(words) / 8, 4)


def _group_size(song: Lyrics) -> int:
    """2 or 3 if nearly every stanza has that many lines, as where a line stands with its
    translation, and perhaps its romanisation. Else 0."""
    starts, count = song.stanza_starts, len(song.lines)
    if len(starts) < FEWEST_LINES or 3 * len(starts) < count:
        return 0
    sizes = Counter(end - start for start, end in pairwise([*starts, count]))
    return next((size for size in (2, 3) if sizes[size] >= 0.8 * len(starts)), 0)


def _translates(first: list[str], second: list[str], is_set_apart: bool) -> bool:
    if len(set(first)) < FEWEST_LINES or not is_second_track(first, second):
        return False
    is_plain = is_set_apart or len(set(first)) >= _MANY_PAIRS or differ_in_script(first, second)
    if (agreed := agreement(first, second)) is None:
        return is_plain
    return agreed >= (_AGREEMENT_IN_PLAIN_LAYOUT if is_plain else _AGREEMENT)
