"""The network of Silero Stress, which finds a word's stress and its `ё` from its n-grams."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ....runtime.kernel import Floats, Ints, kernel, step

ALPHABET = "<>абвгдеёжзийклмнопрстуфхцчшщъыьэюя"  # The brackets stand at a word's ends.
TO_NUMBERS = {ord(letter): number for number, letter in enumerate(ALPHABET, 1)}
BASE, LONGEST_GRAM = len(ALPHABET) + 1, 4
_MOST_VOWELS, _MOST_YE = 10, 6  # that the network can choose from
_CLOSE, _YE = (TO_NUMBERS[ord(letter)] for letter in ">е")
_VOWELS = sum(1 << TO_NUMBERS[ord(letter)] for letter in "аеёиоуыэюя")


class StressNetwork(NamedTuple):
    """A word is the mean vector of its n-grams. One perceptron finds the stress, another `ё`."""

    grams: Ints  # sorted; each is its letters' numbers in base `BASE`
    vectors: Ints
    # Each layer holds both perceptrons, with a row per input and then the bias.
    first: Floats
    second: Floats
    third: Floats
    output: Floats


def predict(words: Sequence[str], network: StressNetwork) -> Floats:
    """A row per word: the places of its two likeliest stresses, the logits between them, and the
    place of an `е` that is `ё`. A place is -1 where there is none."""
    text = f"<{'><'.join(words)}>".replace("ё", "е").translate(TO_NUMBERS)
    choices, units = np.empty((len(words), 4)), np.empty((3, network.second.shape[2]), np.float32)
    _predict(np.frombuffer(text.encode(), np.uint8), network, units, choices)
    return choices


@kernel
def _predict(text: Ints, network: StressNetwork, units: Floats, choices: Floats) -> None:
    start = 0
    for word in range(len(choices)):
        choice, end = choices[word], start + 1
        while text[end - 1] != _CLOSE:
            end += 1
        _embed(text[start:end], network.grams, network.vectors, units[0])
        letters, start = text[start + 1 : end - 1], end
        _run(network, 0, units)
        _choose_stress(letters, units[2], choice)
        choice[3] = -1
        for rank in range(2):
            if choice[rank] >= 0 and letters[int(choice[rank])] == _YE:
                _run(network, 1, units)
                choice[3] = _choose_yo(letters, units[2])
                break


@step
def _embed(letters: Ints, grams: Ints, vectors: Ints, mean: Floats) -> None:
    count = 0
    for index in range(len(mean)):
        mean[index] = 0
    for start in range(len(letters)):
        gram = 0
        for letter in letters[start : start + LONGEST_GRAM]:
            gram = gram * BASE + letter
            row, size = 0, len(grams)
            while size > 1:
                half = size >> 1
                row, size = row + half * (grams[row + half] <= gram), size - half
            if grams[row] == gram:
                count += 1
                for index in range(vectors.shape[1]):
                    mean[index] += vectors[row, index]
    for index in range(vectors.shape[1]):
        mean[index] /= count


@step
def _run(network: StressNetwork, perceptron: int, units: Floats) -> None:
    """From the mean in the first row of `units` to the logits in the last."""
    _layer(units[0], network.first[perceptron], units[1], -np.inf)
    _layer(units[1], network.second[perceptron], units[2], 0.0)
    _layer(units[2], network.third[perceptron], units[1], 0.0)
    _layer(units[1], network.output[perceptron], units[2], 0.0)


@step
def _layer(inputs: Floats, weights: Floats, sums: Floats, floor: float) -> None:
    """Weigh the inputs that lie above the floor; a floor of 0 rectifies them."""
    for index in range(weights.shape[1]):
        sums[index] = weights[-1, index]
    for unit in range(len(weights) - 1):
        value, row = inputs[unit], weights[unit]
        if value > floor:
            for index in range(len(row)):
                sums[index] += value * row[index]


@step
def _choose_stress(letters: Ints, logits: Floats, choice: Floats) -> None:
    vowel, best, second, highest, next_highest = 0, -1, -1, -1e9, -1e9
    for at in range(len(letters)):
        if _VOWELS >> letters[at] & 1 and vowel < _MOST_VOWELS:
            if logits[vowel] > highest:
                best, second, highest, next_highest = at, best, logits[vowel], highest
            elif logits[vowel] > next_highest:
                second, next_highest = at, logits[vowel]
            vowel += 1
    choice[0], choice[1], choice[2] = best, second, highest - next_highest


@step
def _choose_yo(letters: Ints, logits: Floats) -> int:
    """The first logit is for no `ё`, and the others are for each `е` in turn."""
    number, best, highest = 0, -1, logits[0]
    for at in range(len(letters)):
        if letters[at] == _YE and number < _MOST_YE:
            number += 1
            if logits[number] > highest:
                best, highest = at, logits[number]
    return best
