"""Grapheme to phoneme, by a small network that `tools/fit_g2p.py` fits on ISLEX.

Each letter gives up to two sounds. Letters are read from the last, as endings decide the stress.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from ....runtime.kernel import Floats, Ints, inlined, kernel, step, unsigned
from ....runtime.lanes import LANES, aligned, load, spread, store
from ...text.songs import offsets, ranges
from ..phonology.phonemes import FIRST_VOWEL, PRIMARY
from .sparse_layers import list_active, weighed

WEIGHTS = Path(__file__).with_name("g2p.safetensors")
LETTERS = b" abcdefghijklmnopqrstuvwxyz'"  # The space stands beyond a word's ends.
TO_LETTERS = bytes(max(LETTERS.find(byte), 0) for byte in range(256))
LONGEST = 40  # letters; a longer word is read in pieces
_REACH = 7
_IS_VOWEL = np.array([letter in b"aeiouy" for letter in LETTERS])
# What has been said of the letters to the right.
_FIRST, _SECOND, _THIRD, _LAST_VOWEL, _VOWELS, _STRESSES, _SILENT = range(7)
STATE = 7
# A cue is a row of the first layer. They are the letters around, the state, and the length ahead.
_CUE_SIZES = [len(LETTERS)] * (2 * _REACH + 1) + [128] * 4 + [6, 3, 3, 6]
_CUE_STARTS = np.cumsum([0, *_CUE_SIZES])
CUES, CUE_ROWS = len(_CUE_SIZES), sum(_CUE_SIZES)
_AROUND = 2 * _REACH + 1
_BEAM, _HOPELESS = 3, 1.6
_TOGETHER = 24  # words
_NO_VOWEL_COST, _NO_STRESS_COST = 20.0, 2.0


class G2pNetwork(NamedTuple):
    """A reading is a letter with its sounds. In `hidden` and `output` the bias comes last."""

    cues: Floats
    hidden: Floats  # Once loaded, it is in blocks of `LANES` columns.
    output: Floats  # a column per reading; once loaded, a block for each letter
    first_reading: Ints  # per letter, then the total
    sounds: Ints  # two per reading; 0 is none


class _Search(NamedTuple):
    """Room for some words' beam searches. A path is its state and then two sounds per letter."""

    paths: Ints  # by word, whether the letter's place is odd, and the path's rank
    costs: Floats  # by word and rank
    kept: Ints  # per word, how many paths it has
    options: Floats  # the cost of each of a word's paths with each reading of the next letter
    cues: Ints
    around: Floats  # the first layer's sums from the letters alone
    # These have a row for each path of all the words.
    seen: Floats  # the first layer's units
    units: Floats  # the second layer's
    active: Ints  # how many of a layer's units are above 0, and then which


@cache
def _load_network() -> G2pNetwork:
    arrays = load_file(WEIGHTS)
    cues, hidden, output = arrays.pop("cues"), arrays.pop("hidden"), arrays.pop("output")
    assert cues.shape[1] % LANES == 0 and np.diff(arrays["first_reading"]).max() <= LANES
    blocks = np.hsplit(hidden, hidden.shape[1] // LANES)
    output = np.pad(output, [(0, 0), (0, LANES)])
    by_letter = [output[:, first : first + LANES] for first in arrays["first_reading"][:-1]]
    arrays["hidden"], arrays["output"] = _aligned(np.stack(blocks)), _aligned(np.stack(by_letter))
    return G2pNetwork(_aligned(cues), **arrays)


def _aligned(weights: Floats) -> Floats:
    room = aligned(*weights.shape)
    room[:] = weights
    return room


def predict_phonemes(word: str) -> bytes:
    return predict_all([word])[0]


def predict_all(words: Sequence[str]) -> list[bytes]:
    """The words are of the letters a to z and apostrophes."""
    if not any(words):
        return [b""] * len(words)
    letters = [word.encode().translate(TO_LETTERS).replace(b"\0", b"") for word in words]
    bounds, network = offsets(list(map(len, letters))), _load_network()
    pieces = -(-np.diff(bounds) // LONGEST)
    starts = bounds[:-1].repeat(pieces) + LONGEST * ranges(np.zeros_like(pieces), pieces)
    width, paths = network.cues.shape[1], _TOGETHER * _BEAM
    search = _Search(
        np.zeros((_TOGETHER, 2, _BEAM, STATE + 2 * LONGEST), np.uint8),
        np.empty((_TOGETHER, _BEAM)),
        np.empty(_TOGETHER, np.int32),
        np.empty(_BEAM * LANES),
        np.empty(CUES, np.uint32),
        aligned(width),
        aligned(paths, width),
        aligned(paths, network.output.shape[1] - 1),
        np.empty((paths, width + 2), np.uint16),
    )
    text, said = np.frombuffer(b"".join(letters), np.uint8), np.empty(2 * bounds[-1], np.uint8)
    _read_all(text, np.append(starts, bounds[-1]), network, search, said)
    sounds = said.tobytes()
    return [sounds[a:b].replace(b"\0", b"") for a, b in pairwise((2 * bounds).tolist())]


@step
def find_cues(letters: Ints, at: int, state: Ints, cues: Ints) -> None:
    """Write the rows of the first layer that describe one letter."""
    for cue in range(_AROUND):
        place = at + cue - _REACH
        cues[cue] = letters[place] if 0 <= place < len(letters) else 0
    for field in range(STATE):
        cues[_AROUND + field] = state[field]
    ahead = 0
    for place in range(at):
        ahead += _IS_VOWEL[letters[place]] and not _IS_VOWEL[letters[place + 1]]
    cues[CUES - 1] = min(ahead, 5)
    for cue in range(CUES):
        cues[cue] += _CUE_STARTS[cue]


@step
def advance(state: Ints, sounds: Ints) -> None:
    """Note a letter's sounds in the state."""
    state[_SILENT] = 0 if sounds[0] else min(state[_SILENT] + 1, 2)
    for sound in (sounds[1], sounds[0]):
        if sound:
            state[_THIRD], state[_SECOND], state[_FIRST] = state[_SECOND], state[_FIRST], sound
        if sound >= FIRST_VOWEL:
            state[_LAST_VOWEL], state[_VOWELS] = sound, min(state[_VOWELS] + 1, 5)
            state[_STRESSES] = min(state[_STRESSES] + (sound & 3 == PRIMARY), 2)


@kernel
def _read_all(text: Ints, bounds: Ints, network: G2pNetwork, search: _Search, said: Ints) -> None:
    """Several words are read in step, so that each block of weights is fetched once for all."""
    for first in range(0, len(bounds) - 1, _TOGETHER):
        starts, longest = bounds[first : first + _TOGETHER + 1], 0
        for word in range(len(starts) - 1):
            size = starts[word + 1] - starts[word]
            longest, search.kept[word], search.costs[word, 0] = max(longest, size), 1, 0
            for field in range(STATE):
                search.paths[word, size & 1, 0, field] = 0
        for at in range(longest - 1, -1, -1):
            rows = 0
            for word in range(len(starts) - 1):
                letters = text[starts[word] : starts[word + 1]]
                for path in range(search.kept[word] if at < len(letters) else 0):
                    find_cues(letters, at, search.paths[word, ~at & 1, path], search.cues)
                    _sum_cues(network.cues, search.cues, path, search.around, search.seen[rows])
                    list_active(search.seen[rows], search.active[rows])
                    rows += 1
            for block in range(len(network.hidden)):
                for row in range(rows):
                    sums = weighed(search.seen[row], search.active[row], network.hidden[block])
                    store(search.units[row, block * LANES :], sums)
            row = 0
            for word in range(len(starts) - 1):
                if at < starts[word + 1] - starts[word]:
                    row += _read_letter(network, search, word, row, text[starts[word] + at], at)
        for word in range(len(starts) - 1):
            best = _best(search.paths[word, 0], search.costs[word, : search.kept[word]])
            for index in range(2 * (starts[word + 1] - starts[word])):
                said[2 * starts[word] + index] = search.paths[word, 0, best, STATE + index]


@inlined
def _sum_cues(weights: Floats, cues: Ints, path: int, around: Floats, units: Floats) -> None:
    """All of a word's paths have the same letters, so the first sums those."""
    for column in range(0, len(units), LANES):
        at = unsigned(column)
        if path == 0:
            sums = spread(np.float32(0))
            for cue in range(_AROUND):
                sums = sums + load(weights[cues[cue], at:])
            store(around[at:], sums)
        sums = load(around[at:])
        for cue in range(_AROUND, CUES):
            sums = sums + load(weights[cues[cue], at:])
        store(units[at:], sums)


@inlined
def _read_letter(
    network: G2pNetwork, search: _Search, word: int, row: int, letter: int, at: int
) -> int:
    """Extend a word's paths, whose units start at a row. Return how many it had."""
    first, end = network.first_reading[letter], network.first_reading[letter + 1]
    paths, count, logits = int(search.kept[word]), end - first, search.around
    for path in range(paths):
        units, active = search.units[row + path], search.active[row + path]
        list_active(units, active)
        store(logits, weighed(units, active, network.output[letter]))
        total = 0.0
        for reading in range(count):
            total += np.exp(np.float64(logits[reading]))
        cost = search.costs[word, path] + np.log(total)
        for reading in range(count):
            search.options[path * count + reading] = cost - logits[reading]
    options, sounds = search.options[: paths * count], network.sounds[first:end]
    search.kept[word] = _extend(search.paths[word], search.costs[word], options, sounds, at)
    return paths


@step
def _extend(paths: Ints, costs: Floats, options: Floats, sounds: Ints, at: int) -> int:
    """Keep the cheapest ways to read one more letter, and return how many those are."""
    for kept in range(_BEAM):
        best, lowest = 0, options[0]
        for option in range(len(options)):
            best = option if options[option] < lowest else best
            lowest = min(lowest, options[option])
        if kept and lowest > costs[0] + _HOPELESS:
            return kept
        shorter, longer = paths[~at & 1, best // len(sounds)], paths[at & 1, kept]
        for field in range(STATE + 2 * LONGEST):
            longer[field] = shorter[field]
        advance(longer, sounds[best % len(sounds)])
        for index in range(2):
            longer[STATE + 2 * at + index] = sounds[best % len(sounds), index]
        costs[kept], options[best] = lowest, np.inf
    return _BEAM


@step
def _best(paths: Ints, costs: Floats) -> int:
    best, lowest = 0, np.inf
    for path in range(len(costs)):
        cost = costs[path] + _NO_VOWEL_COST * (paths[path, _VOWELS] == 0)
        cost += _NO_STRESS_COST * (paths[path, _STRESSES] == 0)
        if cost < lowest:
            best, lowest = path, cost
    return best
