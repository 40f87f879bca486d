"""Finds the pairs of words that rhyme within a song."""

import threading
from functools import cache
from typing import NamedTuple

import numpy as np

from ....runtime.kernel import Flags, Floats, Ints, kernel, step, unsigned
from ....runtime.lanes import trailing_zeros
from ...languages.phonology.rhyme_weights import Cascade, PhonemeScores, RhymeWeights
from ...languages.running_syllables import Verse
from ..alignment import PAIR_COLUMNS, ROW_A, ROW_B, A, B, set_pair
from ..sound_rules import is_obvious
from ..spans import IS_RHYME
from ..union_find import join
from .candidates import WORDS_APART, GateScratch, most_pairs, new_gate_scratch, pick_pairs
from .context import WIDEST, Likely, keep_likely, look_around, new_likely
from .network import BLOCK, chance_of, new_inputs, run_block
from .pair_features import FEATURES, Feature, describe_block
from .token_features import PairTables, describe_tokens, new_pair_tables

# A song lists all its links up to this many. The densest of 20,000 real songs has 5.7 a word.
LINKS_PER_WORD, LINKS_BESIDES = 6, 500
# A long song is judged a stretch of words at a time, with all the context that a pair can see.
_STRETCH, _MARGIN = 2000, WORDS_APART + WIDEST
_OBVIOUS_LOGIT = -2.5  # gets a pair its second look


class _Scratch(NamedTuple):
    gate: GateScratch
    tables: PairTables
    block: Floats
    logits: Floats
    likely: Likely


class _Room(threading.local):
    """For a stretch whose every pair rhymes. That is large and seldom touched, so it is shared."""

    def __init__(self) -> None:
        tokens = _STRETCH + 2 * _MARGIN
        self.likely = new_likely(most_pairs(tokens), FEATURES, tokens + WORDS_APART, WORDS_APART)
        self.block, self.logits = new_inputs(1, FEATURES)[0], np.empty(BLOCK, np.float32)
        self.scores = np.empty(2 * most_pairs(tokens), np.float32)
        self.links = np.empty((len(self.scores), PAIR_COLUMNS), np.int32)


_room = cache(_Room)


class LinkFinder:
    def __init__(self, verse: Verse, weights: RhymeWeights, obvious: bool = True) -> None:
        """`obvious` links what `is_obvious`. In a language of few endings, much is so by chance."""
        self._verse, self._weights, self._obvious = verse, weights, obvious
        self._starts = verse.line_start[verse.song_start].tolist()
        tokens = min(np.diff(self._starts).max(initial=0), _STRETCH + 2 * _MARGIN)
        self._gate = new_gate_scratch(verse, weights.odds, weights.gate, tokens)
        self._tables = new_pair_tables(verse, weights.odds, tokens + WORDS_APART)

    def find_links(self, songs: Flags) -> tuple[Ints, Floats]:
        """The rhyming pairs of the chosen songs, ordered by their later word, with their scores."""
        stretches = [
            (song, low)
            for song in np.flatnonzero(songs).tolist()
            for low in range(self._starts[song], self._starts[song + 1], _STRETCH)
        ]
        waiting, done = np.array(stretches, np.int64).reshape(-1, 2), np.zeros(1, np.int64)
        model = self._weights.odds, self._weights.lined, self._obvious
        room = _room()
        scratch = _Scratch(self._gate, self._tables, room.block, room.logits, room.likely)
        found = [(room.links[:0], room.scores[:0])]
        while done[0] < len(waiting):
            count = _judge_stretches(
                self._verse, *model, waiting, done, scratch, room.links, room.scores
            )
            found.append((room.links[:count].copy(), room.scores[:count].copy()))
        links, scores = map(np.concatenate, zip(*found, strict=True))
        return links, scores


@kernel
def _judge_stretches(
    verse: Verse,
    odds: PhonemeScores,
    cascade: Cascade,
    obvious: bool,
    stretches: Ints,
    done: Ints,
    scratch: _Scratch,
    links: Ints,
    scores: Floats,
) -> int:
    """Judge stretches from `done[0]` on, until `links` might overflow. Return the links' count."""
    count, pairs, likely = 0, scratch.gate.pairs, scratch.likely
    while done[0] < len(stretches) and count + len(pairs) <= len(links):
        song, low = stretches[done[0], 0], stretches[done[0], 1]
        high = low + _STRETCH
        picked = pick_pairs(verse, odds, song, low - _MARGIN, high + _MARGIN, scratch.gate)
        start = max(low - _MARGIN - WORDS_APART, verse.line_start[verse.song_start[song]])
        end = pairs[picked - 1, B] + 1 if picked else start
        describe_tokens(verse, start, end, scratch.tables.sounds, scratch.tables.tokens)
        kept = 0
        for first in range(0, picked, BLOCK):
            some = pairs[first : min(first + BLOCK, picked)]
            logits = scratch.logits[: len(some)]
            describe_block(scratch.block, verse, scratch.tables, some, start)
            run_block(cascade.first, scratch.block, scratch.logits)
            if obvious:
                _raise_obvious(verse, some, scratch.block, logits, _OBVIOUS_LOGIT)
            kept = keep_likely(scratch.block, logits, first, likely, kept)
        look_around(pairs, likely, 0, kept)
        for index in range(kept):  # From here on, only the likely pairs are listed.
            own = pairs[unsigned(likely.pair[index])]
            set_pair(pairs, index, own[A], own[B], own[ROW_A], own[ROW_B])
        for first in range(0, kept, BLOCK):
            some = pairs[first : min(first + BLOCK, kept)]
            logits = scratch.logits[: len(some)]
            run_block(cascade.second, likely.inputs[first // BLOCK], scratch.logits)
            if obvious:
                _raise_obvious(verse, some, likely.inputs[first // BLOCK], logits, 0.0)
            count = _add_links(some, logits, low, high, links, scores, count)
        done[0] += 1
    return count


@step
def _raise_obvious(verse: Verse, pairs: Ints, x: Floats, logits: Floats, least: float) -> None:
    """Give every obvious rhyme of a block a least logit. The features rule most pairs out."""
    assert x.shape[1] == BLOCK
    i, left = np.int32, np.int32(0)
    for lane in range(len(logits)):
        is_full = (x[Feature.PERFECT.value, lane] > 0) | (x[Feature.SHORTER_TAIL.value, lane] > 0)
        are_weak = x[Feature.STRONGER_STRESS.value, lane] == 0
        may_be = (is_full & (x[Feature.SAME_VOWEL.value, lane] > 0)) | are_weak
        may_be &= (x[Feature.TAIL_GAP.value, lane] == 0) & (logits[lane] < np.float32(least))
        left = i(left | i(i(may_be) << i(lane)))
    bits = int(np.int64(left) & 0xFFFF_FFFF)
    while bits:
        lane, bits = trailing_zeros(bits), bits & bits - 1
        if is_obvious(verse, pairs[unsigned(lane)]):
            logits[unsigned(lane)] = least


@step
def _add_links(
    pairs: Ints, logits: Floats, low: int, high: int, links: Ints, scores: Floats, count: int
) -> int:
    """Append the rhymes whose later token is from `low` up to `high`, and return the new count."""
    assert pairs.shape[1] == links.shape[1] == PAIR_COLUMNS
    for lane in range(len(logits)):
        logits[lane] = chance_of(logits[lane])
    for lane in range(len(logits)):
        pair, chance = pairs[lane], logits[lane]
        is_link = (chance >= IS_RHYME) & (low <= pair[B]) & (pair[B] < high)
        set_pair(links, unsigned(count), pair[A], pair[B], pair[ROW_A], pair[ROW_B])
        scores[unsigned(count)] = chance
        count += is_link
    return count


def links_to_list(verse: Verse, links: Ints, scores: Floats) -> Flags:
    """The links to output: all of a song's or, if too many, the surest that connect its groups."""
    starts = verse.line_start[verse.song_start]
    song = np.searchsorted(starts, links[:, B], side="right") - 1
    most = LINKS_PER_WORD * np.diff(starts) + LINKS_BESIDES
    listed: Flags = (np.bincount(song, minlength=len(most)) <= most)[song]
    crowded = np.flatnonzero(~listed)
    leaders = np.arange(starts[-1] if len(crowded) else 0)
    _mark_joining(links, crowded[np.argsort(-scores[crowded], kind="stable")], leaders, listed)
    return listed


@kernel
def _mark_joining(links: Ints, order: Ints, leaders: Ints, listed: Flags) -> None:
    """Mark each link that joins two words which no link before it in `order` connects."""
    for link in order:
        listed[link] = join(leaders, links[link, A], links[link, B])
