"""Marks a song's text with the groups of rhymes that its links make."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ....runtime.kernel import Ints
from ...languages import syllables as sy
from ...languages.language import Language
from ...languages.marked_lines import Marked, Marks, Runs, cut_lines, find_runs
from ...languages.phonology.rhyme_weights import PhonemeScores
from ...languages.running_syllables import Verse, encode
from ...text.songs import Lyrics, Songs, offsets, packed, ranges
from ...text.tokens.corpus import Corpus
from ...text.tokens.hashing import line_keys
from ..alignment import ROW_A, ROW_B, align_pairs
from ..masking import mask
from ..rhyme_stress import rhyme_length, with_rhyme_stress
from ..spans import find_spans
from .colours import colour_syllables

_MOST_PARTS = 6  # of a hyphenated word
_ENDS = ["line_a", "word_a", "line_b", "word_b"]
LINKS = pa.list_(pa.struct(dict.fromkeys(_ENDS, "int32") | {"score": "double", "kind": "string"}))


def mark_rhymes(lines: list[str], links: Sequence[Mapping[str, Any]], language: Language) -> Marked:
    """A run's label is its rhyme group, from 1, or else 0."""
    songs = packed([Lyrics(lines, [])])
    return cut_lines(lines, rhyme_runs(songs, pa.array([links], LINKS), language))


def rhyme_runs(songs: Songs, links: pa.ListArray, language: Language) -> Runs:
    """`links` has each song's `rhyme_links`. Each song numbers its own groups from 1."""
    corpus, whole = encode(songs, language)
    verse, origin, kept_as = mask(whole, language)
    verse = with_rhyme_stress(verse, rhyme_length(language))
    pieces = _linked_pieces(links, corpus, origin)
    groups, owners = _groups(verse, language.weights().odds, pieces)
    # The groups are numbered through all the songs, in the order in which they appear.
    starts = verse.position[verse.line_start[verse.song_start]]
    before = np.append(0, np.maximum.accumulate(groups))[starts[:-1]]
    groups = np.where(groups > 0, groups - np.repeat(before, np.diff(starts)), 0)
    # A word that is said again at once has the colours of the one that stands for it.
    tokens = np.flatnonzero(kept_as >= 0)
    first, end = verse.position[kept_as[tokens]], verse.position[kept_as[tokens] + 1]
    coloured = offsets(groups > 0)
    has_colour = coloured[end] > coloured[first]
    sizes = (end - first)[has_colour]
    syllables = ranges(first[has_colour], sizes)
    marks = Marks(tokens[has_colour], sizes, groups[syllables], owners[syllables])
    return find_runs(songs.lines, corpus, marks, language)


def _linked_pieces(links: pa.ListArray, corpus: Corpus, origin: Ints) -> Ints:
    """For each link, the surest first: the first tokens of its two words, and then their ends."""
    song, flat = np.asarray(pc.list_parent_indices(links)), links.flatten()
    ends = np.column_stack([flat.field(name).fill_null(-1) for name in _ENDS]).astype(np.int64)
    starts, line_pieces = corpus.tokens.song_start, corpus.line_pieces
    lines, words = starts[song, None] + ends[:, ::2], ends[:, 1::2]
    kept = np.asarray(pc.not_equal(flat.field("kind"), "identical").fill_null(False))
    kept = kept & (ends >= 0).all(axis=1) & (lines < starts[song + 1, None]).all(axis=1)
    kept = np.flatnonzero(kept)
    kept = kept[(words[kept] < np.diff(line_pieces)[lines[kept]]).all(axis=1)]
    kept = kept[np.argsort(2 * song[kept] - np.asarray(flat.field("score"))[kept], kind="stable")]
    wanted = line_pieces[lines[kept]] + words[kept]
    places = line_pieces[corpus.tokens.line[origin]] + corpus.tokens.piece[origin]
    first_token = offsets(np.bincount(places, minlength=line_pieces[-1])).astype(np.int64)
    return np.hstack([first_token[wanted], first_token[wanted + 1]])


def _aligned(verse: Verse, odds: PhonemeScores, pieces: Ints) -> Ints:
    """Align each link. Of a hyphenated word, the part that matches best is taken."""
    sizes = np.minimum(pieces[:, 2:] - pieces[:, :2], _MOST_PARTS)
    link = np.repeat(np.arange(len(pieces)), sizes.prod(axis=1))
    back = np.divmod(np.arange(len(link)) - np.searchsorted(link, link), sizes[link, 1])
    tokens = pieces[link, 2:] - 1 - np.column_stack(back)
    sounded = (np.diff(verse.position)[tokens] > 0).all(axis=1)
    sounded &= verse.word[tokens[:, 0]] != verse.word[tokens[:, 1]]
    link, pairs = link[sounded], align_pairs(verse, odds, *tokens[sounded].T)
    a, b = verse.syllables[pairs[:, ROW_A]], verse.syllables[pairs[:, ROW_B]]
    match = odds.vowels[a[:, sy.VOWEL], b[:, sy.VOWEL]] + (a[:, sy.REST] == b[:, sy.REST])
    order = np.lexsort((-match, link))
    return np.asarray(pairs[order[np.diff(link, prepend=-1) > 0]])


def _groups(verse: Verse, odds: PhonemeScores, pieces: Ints) -> tuple[Ints, Ints]:
    links = _aligned(verse, odds, pieces)
    song = np.repeat(np.arange(len(verse.song_start) - 1), np.diff(verse.song_start))
    texts = np.unique(line_keys(verse.word, verse.line_start), return_inverse=True)[1]
    keys = texts * len(verse.song_start) + song
    _, first, index = np.unique(keys, return_index=True, return_inverse=True)
    return colour_syllables(verse, links, find_spans(verse, odds, links, False)[0], first[index])


@cache
def scheme_letter(number: int) -> str:
    """1 is A, and 27 is AA."""
    return scheme_letter((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""
