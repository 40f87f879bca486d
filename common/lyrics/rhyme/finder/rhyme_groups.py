"""The perfect and near rhymes of a whole vocabulary, by their sounds alone.

These become the labels of datasets, so no fitted verdict has a say in them.
"""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import groupby

import numpy as np

from ....runtime.kernel import Ints
from ...languages.language import Language
from ...languages.phonology.phonemes import PRIMARY
from .ending_distance import matches
from .ending_index import ONSET, STRESS, VOWEL, EndingIndex, endings_of

_NEAR = 0.65  # about one consonant added or dropped, or changed for a like one
_NONE = np.zeros(0, np.int32)


def rhyme_groups(
    phrases: Sequence[str], index: EndingIndex, language: Language
) -> Iterator[tuple[Ints, Ints]]:
    """For each phrase, the positions in `index.texts` of its perfect and of its near rhymes.

    They rhyme from its last main stress on, in any pronunciation. The commonest come first.
    """
    asked = endings_of(phrases, language)
    variants = {text: list(own) for text, own in groupby(range(len(asked.text)), asked.text.item)}
    known: dict[tuple[bytes, ...], tuple[Ints, Ints]] = {}
    stressed_on = cache(partial(_stressed_on, index))

    def rhymes(tail: Ints) -> Ints:
        """For each, twice its text's position, plus one if it is only near."""
        among = stressed_on(len(tail) - 1, int(tail[-1, VOWEL]))
        entries, distance = matches(index, among, tail, _NEAR, language)
        marked = 2 * index.endings.text[entries] + (distance > 0)
        return np.asarray(marked[index.endings.is_usual[entries] | (distance == 0)])

    for number, phrase in enumerate(phrases):
        tails = [_tail(asked.sounds[:, :, one]) for one in variants.get(number, [])]
        if (key := tuple(tail[:, :ONSET].tobytes() for tail in tails)) not in known:
            known[key] = _ranked(list(map(rhymes, tails)), index)
        (perfect, near), itself = known[key], index.position(phrase)
        yield perfect[perfect != itself], near[near != itself]


def _stressed_on(index: EndingIndex, place: int, vowel: int) -> Ints:
    """The entries with this vowel under a main stress. A phrase has it before its last word."""
    endings, entries = index.endings, index.with_vowel(place, vowel)
    last_word = endings.last_word[entries]
    fits = (last_word == endings.syllables[entries]) | (last_word <= place)
    return np.asarray(entries[fits & (endings.sounds[place, STRESS, entries] == PRIMARY)])


def _ranked(found: list[Ints], index: EndingIndex) -> tuple[Ints, Ints]:
    """The perfect and the near ones. A text that is both is perfect."""
    texts, is_near = np.divmod(np.sort(np.concatenate([_NONE, *found])), 2)
    firsts = np.flatnonzero(np.diff(texts, prepend=-1))
    order = firsts[np.argsort(-index.zipf[texts[firsts]], kind="stable")]
    return texts[order[is_near[order] == 0]], texts[order[is_near[order] == 1]]


def _tail(ending: Ints) -> Ints:
    stresses = ending[:, STRESS]
    return ending[: int(np.argmax(stresses == stresses.max())) + 1]
