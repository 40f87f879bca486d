"""Cleans many songs at once. A song takes the steps of `cleaning` only if it shows their signs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
import pyarrow as pa

from ...runtime.arrow import from_numpy, from_texts
from ...runtime.kernel import Flags
from . import cleaning
from .lines import sung_lines
from .signs import EDGE_LINES, HEAD_CHARACTERS, Signs, signs_of
from .songs import Lyrics, Songs, packed
from .utf8 import bytes_of, matching, to_strings

_AT_ONCE = 2000
_FEWEST = 8  # For fewer songs, setting up the search for signs costs more than it saves.


def clean_all(texts: Sequence[str]) -> Songs:
    """The same as `clean` gives for each."""
    if len(texts) < _FEWEST:
        return packed(list(map(cleaning.clean, texts)))
    plain = list(map(cleaning.plain_text, texts))
    array = from_texts(plain)
    songs, noisy = sung_lines(array), {}
    text_signs = signs_of([*cleaning.TIMED_FORMATS, *cleaning.TEXT_STEPS])
    for song in _places(texts_with(text_signs, array, plain)):
        if cleaning.labelled(plain[song]) != (plain[song], cleaning.LINE_STEPS):
            noisy[song] = cleaning.clean(texts[song])
    stanzas = np.diff(np.searchsorted(np.flatnonzero(songs.starts_stanza), songs.song_start))
    is_unusual = cleaning.is_short_or_sparse(np.diff(songs.song_start), stanzas)
    for song in _places(is_unusual | songs_with(signs_of(cleaning.LINE_STEPS), songs)):
        if song not in noisy:
            lyrics = cleaning.finished(sung := songs[song], cleaning.LINE_STEPS, texts[song])
            if lyrics is not sung:
                noisy[song] = lyrics
    return songs.replaced(noisy)


def clean_each(texts: Iterable[str]) -> Iterator[Lyrics]:
    """For any number of texts."""
    rest = iter(texts)
    while some := list(islice(rest, _AT_ONCE)):
        yield from clean_all(some)


def _places(flags: Flags) -> list[int]:
    return list(np.flatnonzero(flags).tolist())


def texts_with(signs: Signs, array: pa.StringArray, texts: Sequence[str]) -> Flags:
    """`array` holds the same texts."""
    heads = from_texts([f"\n{text[:HEAD_CHARACTERS]}\n" for text in texts])
    return matching(array, signs.anywhere) | matching(heads, signs.at_edge)


def songs_with(signs: Signs, songs: Songs) -> Flags:
    text, bounds = bytes_of(songs.lines)
    first, end = songs.song_start[:-1], songs.song_start[1:]
    head = np.minimum(first + EDGE_LINES, end)
    cuts = np.append(np.column_stack([first, head, np.maximum(end - EDGE_LINES, head)]), end[-1])
    is_edge = from_numpy(np.tile([True, False, True], len(songs)))
    at_edge = matching(to_strings(text, bounds[cuts]).filter(is_edge), signs.at_edge)
    anywhere = matching(to_strings(text, bounds[songs.song_start]), signs.anywhere)
    return anywhere | at_edge[::2] | at_edge[1::2]
