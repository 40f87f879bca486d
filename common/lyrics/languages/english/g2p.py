"""Grapheme to phoneme, by a small network that `tools/fit_g2p.py` fits on ISLEX.

Each letter gives up to two sounds. Letters are read from the last, as endings decide the stress.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from ....runtime.kernel import Floats, Ints, kernel, step
from ..phonemes import FIRST_VOWEL, PRIMARY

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
_BEAM, _HOPELESS = 3, 1.6
_NO_VOWEL_COST, _NO_STRESS_COST = 20.0, 2.0


class G2pNetwork(NamedTuple):
    """A reading is a letter with its sounds. In `hidden` and `output` the bias comes last."""

    cues: Floats
    hidden: Floats
    output: Floats  # a column per reading
    first_reading: Ints  # per letter, then the total
    sounds: Ints  # two per reading; 0 is none


@cache
def _load_network() -> G2pNetwork:
    arrays = load_file(WEIGHTS)
    for name in ("cues", "hidden", "output"):
        arrays[name] = arrays[name].astype(np.float32)
    return G2pNetwork(**arrays)


def predict_phonemes(word: str) -> bytes:
    """`word` is of the letters a to z and apostrophes."""
    letters, network = word.encode().translate(TO_LETTERS).replace(b"\0", b""), _load_network()
    pieces = (letters[start : start + LONGEST] for start in range(0, len(letters), LONGEST))
    read = (_read(np.frombuffer(piece, np.uint8), *network) for piece in pieces)
    return b"".join(sounds.tobytes() for sounds in read).replace(b"\0", b"")


@step
def find_cues(letters: Ints, at: int, state: Ints, cues: Ints) -> None:
    """Write the rows of the first layer that describe one letter."""
    for cue in range(2 * _REACH + 1):
        place = at + cue - _REACH
        cues[cue] = letters[place] if 0 <= place < len(letters) else 0
    for field in range(STATE):
        cues[2 * _REACH + 1 + field] = state[field]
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


@step
def _layer(inputs: Floats, weights: Floats, first: int, sums: Floats, active: Ints) -> None:
    """Rectify the inputs and weigh them. Sums keep their order, and so their exact values."""
    count = 0
    for unit in range(len(inputs)):
        active[count] = unit
        count += inputs[unit] > 0
    for index in range(len(sums)):
        sums[index] = weights[-1, first + index]
    for start in range(0, count - 3, 4):
        i, j, k, m = active[start], active[start + 1], active[start + 2], active[start + 3]
        a, b, c, d = weights[i, first:], weights[j, first:], weights[k, first:], weights[m, first:]
        p, q, r, s = inputs[i], inputs[j], inputs[k], inputs[m]
        for index in range(len(sums)):
            sums[index] += (p * a[index] + q * b[index]) + (r * c[index] + s * d[index])
    for unit in active[count - count % 4 : count]:
        for index in range(len(sums)):
            sums[index] += inputs[unit] * weights[unit, first + index]


@kernel
def _read(
    letters: Ints, table: Floats, hidden: Floats, output: Floats, first_reading: Ints, sounds: Ints
) -> Ints:
    """A beam search. A path is its state and then two sounds per letter."""
    paths: Ints = np.zeros((1, STATE + 2 * len(letters)), np.uint8)
    costs: Floats = np.zeros(1)
    cues, active = np.empty(CUES, np.int32), np.empty(len(hidden) + len(output), np.int32)
    for at in range(len(letters) - 1, -1, -1):
        first = first_reading[letters[at]]
        count = first_reading[letters[at] + 1] - first
        options = np.empty(len(paths) * count)
        for path in range(len(paths)):
            find_cues(letters, at, paths[path], cues)
            seen, units = np.zeros(len(hidden) - 1, np.float32), np.zeros(len(output) - 1, "f4")
            for cue in cues:
                row = table[cue]
                for index in range(len(seen)):
                    seen[index] += row[index]
            logits = np.zeros(count, np.float32)
            _layer(seen, hidden, 0, units, active)
            _layer(units, output, first, logits, active)
            total = 0.0
            for reading in range(count):
                total += np.exp(np.float64(logits[reading]))
            cost = costs[path] + np.log(total)
            for reading in range(count):
                options[path * count + reading] = cost - logits[reading]
        paths, costs = _extend(paths, options, sounds[first : first + count], at)
    best, lowest = 0, np.inf
    for path in range(len(paths)):
        cost = costs[path] + _NO_VOWEL_COST * (paths[path, _VOWELS] == 0)
        cost += _NO_STRESS_COST * (paths[path, _STRESSES] == 0)
        if cost < lowest:
            best, lowest = path, cost
    return paths[best, STATE:].copy()


@kernel
def _extend(paths: Ints, options: Floats, sounds: Ints, at: int) -> tuple[Ints, Floats]:
    """Keep the cheapest ways to read one more letter."""
    longer, costs, kept = np.empty((_BEAM, paths.shape[1]), np.uint8), np.empty(_BEAM), 0
    while kept < _BEAM:
        best = 0
        for option in range(len(options)):
            best = option if options[option] < options[best] else best
        if kept and options[best] > costs[0] + _HOPELESS:
            break
        path, reading = divmod(best, len(sounds))
        for field in range(paths.shape[1]):
            longer[kept, field] = paths[path, field]
        advance(longer[kept], sounds[reading])
        for index in range(2):
            longer[kept, STATE + 2 * at + index] = sounds[reading, index]
        costs[kept], options[best] = options[best], np.inf
        kept += 1
    return longer[:kept], costs[:kept]
