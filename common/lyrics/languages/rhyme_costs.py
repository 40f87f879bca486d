"""A language's `RhymeRules` as the arrays that the kernels read."""

from collections.abc import Mapping
from itertools import product

import numpy as np

from ...runtime.kernel import Floats, Ints
from .articulation import LONG, distance
from .inventory import Inventory
from .phonemes import FIRST_VOWEL, PRIMARY
from .rhyme_rules import RhymeRules
from .weights import PhonemeScores, RhymeCosts

# The range of the English tables, on which the networks were fitted.
_SAME_VOWEL, _OTHER_VOWEL = (1.2, 3.2), -4.0
_SAME_CONSONANT, _NO_CONSONANTS, _OTHER_CONSONANT = 2.2, 1.2, -2.0


def rhyme_costs(phonemes: Inventory, rules: RhymeRules) -> RhymeCosts:
    groups = *rules.alike, *rules.weak_alike, *rules.droppable
    unknown = {name for names in groups for name in names.split()}
    if unknown := unknown - {*phonemes.vowels, *phonemes.consonants}:
        raise ValueError(f"the rules of rhyme name sounds that the language lacks: {unknown}")
    stressed = _table(phonemes.vowels, rules.stressed_vowel, rules.length, rules.alike)
    weak = np.minimum(
        _table(phonemes.vowels, rules.weak_vowel, rules.length, rules.weak_alike), stressed
    )
    consonants = np.pad(_table(phonemes.consonants, rules.consonant, None, rules.alike), (1, 0))
    consonants[0, 1:] = rules.extra_consonant
    for names, cost in rules.droppable.items():
        consonants[0, list(phonemes.encode(names))] = cost
    consonants[:, 0] = consonants[0]
    return RhymeCosts(
        stressed,
        weak,
        consonants,
        *(type(getattr(RhymeRules, name))(getattr(rules, name)) for name in RhymeCosts._fields[3:]),
    )


def _table(
    names: list[str], scale: float, length: float | None, alike: Mapping[str, float]
) -> Floats:
    costs = np.zeros((len(names), len(names)), np.float32)
    for (row, one), (column, other) in product(enumerate(names), repeat=2):
        costs[row, column] = scale * distance(one, other)
        if length is not None and one.strip(LONG) == other.strip(LONG):
            costs[row, column] = length
    for group, cost in alike.items():
        members = [names.index(name) for name in group.split() if name in names]
        costs[np.ix_(members, members)] = cost
    np.fill_diagonal(costs, 0)
    return costs


def phoneme_scores(phonemes: Inventory, costs: RhymeCosts, counts: Ints) -> PhonemeScores:
    """Log-odds for the English networks. `counts` says how often each code occurs in words.

    The commoner a stressed vowel is, the less it means that two words share it.
    """
    stressed = counts[FIRST_VOWEL + PRIMARY :: 4][: len(phonemes.vowels)] + 1
    by_chance = np.exp(-costs.stressed_vowels) @ (stressed / stressed.sum())
    same = np.clip(-np.log(by_chance), *_SAME_VOWEL)
    vowels = np.maximum(np.minimum.outer(same, same) - costs.stressed_vowels, _OTHER_VOWEL)
    consonants = np.maximum(_SAME_CONSONANT - 1.4 * costs.consonants, _OTHER_CONSONANT)
    consonants[0, 0] = _NO_CONSONANTS
    return PhonemeScores(vowels.astype(np.float32), consonants.astype(np.float32))
