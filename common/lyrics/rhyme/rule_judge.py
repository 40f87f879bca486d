"""Rhymes and schemes in a language that has rules of rhyme in place of fitted networks."""

import numpy as np

from ...runtime.kernel import Flags, Floats, Ints, kernel, step
from ..languages import syllables as sy
from ..languages.rhyme_rules import RHYME
from ..languages.verse import Verse
from ..languages.weights import RhymeCosts, RhymeWeights
from . import readings as rd
from .alignment import PAIR_COLUMNS, ROW_A, ROW_B, A, B, set_pair
from .candidates import LINES_APART, word_signs
from .counted import with_rhyme_stress
from .echoes import near_echoes
from .ending_costs import HOPELESS, best_readings, new_scratch, reading_cost
from .links import find_links
from .patterns import REACH, Pattern, group_lines, reaches
from .spans import IS_RHYME

_HEARD_ANYWAY = 2.5  # Endings that cost less are linked, even if the scheme keeps them apart.


class RuleJudge:
    def __init__(
        self, verse: Verse, weights: RhymeWeights, costs: RhymeCosts, songs: Flags
    ) -> None:
        self._verse, self._weights, self._costs = verse, weights, costs
        self._stressed = with_rhyme_stress(verse, costs.syllables)
        self._signs = word_signs(self._stressed, weights.odds)
        # Per line, a label that it shares with those of its song that it rhymes with.
        self.scheme, self._ends, self._scores = _judge_songs(verse, costs, Pattern(), songs)
        lines = verse.line[self._ends[:, B]]
        self._song = np.searchsorted(verse.song_start, lines, side="right") - 1

    def find_links(self, songs: Flags) -> tuple[Ints, Floats]:
        """The end rhymes, and what the rules allow of the networks' links and of near echoes."""
        links, scores = find_links(self._stressed, self._weights, self._signs, songs)
        echoes = near_echoes(self._stressed, songs)
        links = np.concatenate((links, echoes))
        scores = np.append(scores, np.full(len(echoes), IS_RHYME, np.float32))
        allowed, own = _allowed_inside(self._verse, self._costs, links), songs[self._song]
        links = np.concatenate((self._ends[own], links[allowed]))
        scores = np.concatenate((self._scores[own], scores[allowed]))
        _, order = np.unique(links[:, B].astype(np.int64) << 32 | links[:, A], return_index=True)
        return links[order], scores[order]


@kernel
def _allowed_inside(verse: Verse, costs: RhymeCosts, links: Ints) -> Flags:
    """Which links cost little enough. One between lines' ends may be too loose for the scheme."""
    allowed, scratch = np.zeros(len(links), np.bool_), new_scratch()
    readings = np.empty((2, rd.TAIL + rd.LONGEST_TAIL), np.int32)
    for link in range(len(links)):
        cost = _link_cost(verse, costs, links[link], readings, scratch)
        is_short = readings[0, rd.WEAK_VOWELS] == 0 or readings[1, rd.WEAK_VOWELS] == 0
        allowed[link] = cost < (costs.inside_short if is_short else costs.inside)
    return allowed


@step
def _link_cost(
    verse: Verse, costs: RhymeCosts, link: Ints, readings: Ints, scratch: Floats
) -> float:
    """The shorter of two words may go on into the next, if that makes them as long."""
    syllables, cost = verse.syllables, 0.0
    longest = max(syllables[link[ROW_A], sy.AFTER], syllables[link[ROW_B], sy.AFTER])
    for side in range(2):
        token, row = link[A + side] + 0, link[ROW_A + side] + 0
        last, missing = token, longest - syllables[row, sy.AFTER]
        if token + 1 < verse.end[token] and token + 1 != link[B]:
            last += 0 < verse.position[token + 2] - verse.position[token + 1] == missing
        cost += rd.start_cost(syllables, costs, row, 0)
        rd.read(verse, token, row, last, readings[side])
    return cost + reading_cost(costs, readings[0], readings[1], scratch)


@kernel
def _judge_songs(
    verse: Verse, costs: RhymeCosts, pattern: Pattern, songs: Flags
) -> tuple[Ints, Ints, Floats]:
    scheme, scratch = np.zeros(len(verse.starts_stanza), np.int32), new_scratch()
    links = np.empty((LINES_APART * len(scheme), PAIR_COLUMNS), np.int32)
    scores, count = np.empty(len(links), np.float32), np.int64(0)
    for song in np.flatnonzero(songs):
        first, end = verse.song_start[song] + 0, verse.song_start[song + 1] + 0
        readings, starts = (
            rd.line_readings(verse, costs, first, end),
            verse.starts_stanza[first:end],
        )
        between = np.full((end - first, REACH), HOPELESS, np.float32)
        chosen = np.zeros((end - first, REACH, 2), np.int8)
        _compare_lines(costs, readings, reaches(starts), scratch, between, chosen)
        leaders, odds = group_lines(between, starts, pattern)
        for line in range(first, end):
            scheme[line] = leaders[line - first]
        found = links[count:], scores[count:]
        count += _link_lines(verse, readings, between, chosen, leaders, odds, *found)
    return scheme, links[:count], scores[:count]


@step
def _compare_lines(
    costs: RhymeCosts, readings: Ints, reach: Ints, scratch: Floats, between: Floats, chosen: Ints
) -> None:
    """The cost of each line with those before it. A repeated word is a rhyme in a scheme."""
    for b in range(len(readings)):
        for back in range(min(max(reach[b], LINES_APART), b)):
            one, other = readings[b - 1 - back], readings[b]
            cost, chosen[b, back, 0], chosen[b, back, 1] = best_readings(costs, one, other, scratch)
            is_sounded = one[0, rd.TOKEN] >= 0 and other[0, rd.TOKEN] >= 0
            is_repeat = is_sounded and one[0, rd.LAST_WORD] == other[0, rd.LAST_WORD]
            between[b, back] = 0 if is_repeat else cost


@step
def _link_lines(
    verse: Verse,
    readings: Ints,
    between: Floats,
    chosen: Ints,
    leaders: Ints,
    odds: Floats,
    links: Ints,
    scores: Floats,
) -> int:
    """Link the different words that end near lines, if those rhyme."""
    count = 0
    for b in range(len(readings)):
        for back in range(min(LINES_APART, b)):
            a, cost = b - 1 - back, between[b, back]
            is_grouped = leaders[a] == leaders[b] and cost < HOPELESS
            if not (is_grouped or cost < _HEARD_ANYWAY):
                continue
            one, other = readings[a, chosen[b, back, 0]], readings[b, chosen[b, back, 1]]
            if verse.word[one[rd.TOKEN]] != verse.word[other[rd.TOKEN]]:
                set_pair(links, count, one[rd.TOKEN], other[rd.TOKEN], one[rd.ROW], other[rd.ROW])
                in_place = min(odds[a], odds[b], 1.0) * is_grouped
                scores[count] = 1 / (1 + np.exp(-max(RHYME - cost, in_place)))
                count += 1
    return count
