"""Finds the pairs of words that rhyme within a song."""

import numpy as np

from ...runtime.kernel import Flags, Floats, Ints, kernel
from ..languages.verse import Verse
from ..languages.weights import RhymeWeights
from .alignment import PAIR_COLUMNS, A, B
from .candidates import WORDS_APART, candidates
from .context import WIDEST, detect
from .pair_features import pair_features
from .spans import IS_RHYME
from .union_find import join

# A song lists all its links up to this many. The densest of 20,000 real songs has 5.7 a word.
LINKS_PER_WORD, LINKS_BESIDES = 6, 500
# A long song is judged a stretch of words at a time, with all the context that a pair can see.
_STRETCH, _MARGIN = 2000, WORDS_APART + WIDEST


@kernel
def find_links(
    verse: Verse, weights: RhymeWeights, signs: Ints, songs: Flags
) -> tuple[Ints, Floats]:
    """The rhyming pairs of the chosen songs, ordered by their later word, with their scores."""
    odds, gate, starts = weights.odds, weights.gate, verse.line_start[verse.song_start]
    links, scores = np.empty((1024, PAIR_COLUMNS), np.int32), np.empty(1024, np.float32)
    count = 0
    for song in np.flatnonzero(songs):
        has_lines = verse.song_start[song + 1] - verse.song_start[song] > 1
        cascade = weights.lined if has_lines else weights.unbroken
        for low in range(starts[song], starts[song + 1], _STRETCH):
            high = low + _STRETCH
            pairs = candidates(verse, odds, gate, signs, int(song), low - _MARGIN, high + _MARGIN)
            inputs = pair_features(verse, odds, pairs, has_lines)
            likely, chances = detect(cascade, inputs, pairs[:, A].copy(), pairs[:, B].copy())
            while count + len(likely) > len(links):
                links, scores = np.concatenate((links, links)), np.concatenate((scores, scores))
            for index in range(len(likely)):
                if chances[index] >= IS_RHYME and low <= pairs[likely[index], B] < high:
                    for field in range(PAIR_COLUMNS):
                        links[count, field] = pairs[likely[index], field]
                    scores[count] = chances[index]
                    count += 1
    return links[:count], scores[:count]


def links_to_list(verse: Verse, links: Ints, scores: Floats) -> Flags:
    """All of a song's links, or where they are too many, the surest that keep its groups whole."""
    starts = verse.line_start[verse.song_start]
    song = np.searchsorted(starts, links[:, B], side="right") - 1
    most = LINKS_PER_WORD * np.diff(starts) + LINKS_BESIDES
    listed: Flags = (np.bincount(song, minlength=len(most)) <= most)[song]
    crowded = np.flatnonzero(~listed)
    _mark_joining(links, crowded[np.argsort(-scores[crowded], kind="stable")], starts[-1], listed)
    return listed


@kernel
def _mark_joining(links: Ints, order: Ints, tokens: int, listed: Flags) -> None:
    """Mark each link that joins two words which no link before it in `order` connects."""
    leaders = np.arange(tokens if len(order) else 0)
    for link in order:
        listed[link] = join(leaders, links[link, A] + 0, links[link, B] + 0)
