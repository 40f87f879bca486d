"""Songs as models read them: the sung words and their lines, with no trace of the typing.

Capitals, punctuation, labels and blank lines tell which website a song came from. They go before
anything is counted or scored, so that no input of a model can follow them.
"""

from collections.abc import Sequence
from itertools import pairwise

import pyarrow.compute as pc

from ...lyrics.form.songs import Texts, written_out
from ...lyrics.text.songs import Lyrics, packed

# Patterns for RE2 and their replacements, in order. `don't`, `dont` and `don t` all become `dont`.
_REPLACEMENTS = [
    (r"[^\pL\pN\pM' ]+", " "),
    (r"\b(i|you|we|they|he|she|it|that|there|what|who|let) (m|s|d|ll|re|ve)( |$)", r"\1\2\3"),
    (r"n t( |$)", r"nt\1"),
    (r"'", ""),
    (r"  +", " "),
]


def plain(written: Sequence[Lyrics]) -> list[Lyrics]:
    """For songs from `written_out`. Each becomes one stanza, whose sections `Form` can infer."""
    songs = packed(written)
    lines = pc.utf8_lower(songs.lines)
    for pattern, replacement in _REPLACEMENTS:
        lines = pc.replace_substring_regex(lines, pattern, replacement)
    lines, found = pc.utf8_trim(lines, " ").to_pylist(), []
    for absence, (start, end) in zip(songs.absences, pairwise(songs.song_start), strict=True):
        own = list(filter(None, lines[start:end]))
        found.append(Lyrics(own, [0]) if own else Lyrics([], [], absence or "no lyrics"))
    return found


def plain_songs(texts: Texts) -> list[Lyrics]:
    return plain(written_out(texts))
