"""How far the endings of an index are from one ending, from a stressed syllable on.

A distance of 0 is the same sounds, and about 1 a consonant that is changed for an unlike one.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from ....runtime.kernel import Flags, Floats, Ints, inlined, kernel
from ...languages import syllables as sy
from ...languages.language import Language
from ...languages.phonology.phonemes import CODA_BITS, PRIMARY, Manner
from ...languages.phonology.rhyme_rules import RHYME
from .ending_index import CONSONANTS, FIRST, LAST, SIZE, STRESS, VOWEL, EndingIndex

_NEAREST_CONSONANT = 0.4
_SAME_MANNER, _OTHER_VOICING = 0.6, 0.65  # factors for `t` and `k`, and for `t` and `g`
_ADDED, _INFLECTED, _OPENED = 0.45, 0.3, 1.1  # a consonant more, an ending, and one against none
_SOFTLY_CLOSED = 0.6  # `day` and `made`; a voiceless stop cuts the vowel short
_MERGED = 0.08  # the least between two vowels
_CLOSE_VOWEL = 0.3  # of the usual difference: only such vowels may differ under the stress
_STRESSED_VOWEL, _WEAK_VOWEL = 2.0, 0.5
_BEFORE_STRESS, _IN_WEAK = 0.2, 0.7  # what consonants weigh before a stress, and after a weak vowel
_OTHER_STRESS = 0.3
_IN_ASSONANCE = 0.25, 5.0  # what consonants and later vowels weigh where vowels alone make a rhyme


class _Distances(NamedTuple):
    vowels: Floats
    consonants: Floats
    reduced: Ints
    added: Floats  # per consonant, as the last of a cluster
    closing: Floats  # and as all that follows an open syllable's vowel


class Matches(NamedTuple):
    entries: Ints
    distance: Floats


def _relative(odds: Floats) -> Floats:
    """A distance from 0 to 1: the log-odds lost against equal sounds, over the median loss."""
    own = np.diag(odds)
    lost = np.maximum((own[:, None] + own) / 2 - odds, 0)
    return np.asarray(np.minimum(lost / np.median(lost), 1))


def _merged(language: Language) -> Flags:
    """Which vowels a common accent says alike, as in `cot` and `caught`."""
    syllables = np.zeros((len(language.phonemes.reduced), sy.VARIANT + 1), np.int32)
    syllables[:, sy.VOWEL] = syllables[:, sy.REST] = np.arange(len(syllables))
    syllables[:, sy.STRESS] = PRIMARY
    heard = language.bent_rests(syllables)[:, 0]
    return np.asarray(heard[:, None] == heard)


@cache
def _distances(language: Language) -> _Distances:
    odds, phonemes = language.weights().odds, language.phonemes
    vowels, manners = len(phonemes.reduced), phonemes.manners
    apart = _relative(odds.consonants[: len(manners), : len(manners)])
    consonants = _NEAREST_CONSONANT + (1 - _NEAREST_CONSONANT) * apart
    voiceless = manners - np.isin(manners, [Manner.VOICED_STOP, Manner.VOICED_FRICATIVE])
    unlike = np.where(voiceless[:, None] == voiceless, _OTHER_VOICING, 1)
    consonants *= np.where(manners[:, None] == manners, _SAME_MANNER, unlike)
    np.fill_diagonal(consonants, 0)
    is_ending = phonemes.inflections >> np.arange(len(manners)) % CODA_BITS & 1
    between = np.where(_merged(language), _MERGED, _relative(odds.vowels[:vowels, :vowels]))
    return _Distances(
        np.maximum(between, _MERGED) * (1 - np.eye(vowels)),
        consonants,
        phonemes.reduced,
        np.where(is_ending, _INFLECTED, _ADDED),
        np.where(manners == Manner.VOICELESS_STOP, _OPENED, _SOFTLY_CLOSED),
    )


def with_close_vowel(index: EndingIndex, ending: Ints, start: int, language: Language) -> Ints:
    """The entries that may rhyme with an ending from the place `start` on."""
    close = np.flatnonzero(_distances(language).vowels[ending[start, VOWEL]] < _CLOSE_VOWEL)
    return np.concatenate([index.with_vowel(start, one) for one in close.tolist()])


def matches(
    index: EndingIndex, among: Ints, ending: Ints, most: float, language: Language
) -> Matches:
    """Those of some entries that are within `most` of an ending, over all of its syllables."""
    table, entries = _distances(language), among.copy()
    is_assonant = language.rhyme_costs and language.rhyme_costs().assonance < RHYME
    weights = _IN_ASSONANCE if is_assonant else (1.0, 1.0)
    own, distance = np.array(ending, np.int32, order="C"), np.empty(len(entries))
    count = _keep_within(own, index.endings.sounds, table, *weights, most, entries, distance)
    return Matches(entries[:count], distance[:count])


@kernel
def _keep_within(
    ending: Ints, sounds: Ints, table: _Distances, for_consonants: float, for_vowels: float,
    most: float, entries: Ints, distances: Floats,
) -> int:  # fmt: skip
    """Move the entries that are near enough to the front, and count them."""
    start, count = len(ending) - 1, 0
    for entry in entries:
        if ending[start, STRESS] and not sounds[start, STRESS, entry]:
            continue
        distance = _STRESSED_VOWEL * table.vowels[ending[start, VOWEL], sounds[start, VOWEL, entry]]
        for place in range(start + 1):
            own, other = ending[place], sounds[place, :, entry]
            weight = _IN_WEAK if place < start and not own[STRESS] else 1.0
            weight = _BEFORE_STRESS if place and ending[place - 1, STRESS] else weight
            distance += for_consonants * weight * _between_consonants(own, other, table)
            if place < start and distance <= most:
                distance += for_vowels * _between_vowels(own, other, table)
            if distance > most:
                break
        entries[count], distances[count] = entry, distance
        count += distance <= most
    return count


@inlined
def _between_vowels(own: Ints, other: Ints, table: _Distances) -> float:
    """After the first: a weak vowel is blurred, and a main stress is heard against a weak one."""
    apart: float = table.vowels[own[VOWEL], other[VOWEL]]
    if own[STRESS] and other[STRESS]:
        return _STRESSED_VOWEL * apart
    strongest = max(own[STRESS], other[STRESS])
    is_blurred = table.reduced[own[VOWEL]] == table.reduced[other[VOWEL]]
    weak = 0.0 if is_blurred else _WEAK_VOWEL * (1 + (strongest > 0)) * np.sqrt(apart)
    return float(weak + _OTHER_STRESS * (strongest == PRIMARY))


@inlined
def _between_consonants(own: Ints, other: Ints, table: _Distances) -> float:
    size, gap = int(other[SIZE]), int(abs(other[SIZE] - own[SIZE]))
    further = _ADDED * (gap - 1)
    if not own[SIZE]:
        return float(table.closing[other[FIRST]] + further) if size else 0.0
    if not size:
        return _OPENED + further
    first = table.consonants[own[FIRST], other[FIRST]]
    last = table.consonants[own[LAST], other[LAST]]
    if gap:
        added = table.added[other[LAST] if size > own[SIZE] else own[LAST]]
        return float(min(first + added, last + _ADDED) + further)
    if first + last:
        return float((0.75 if size > 1 else 0.5) * (first + last))
    return _ADDED if other[CONSONANTS] != own[CONSONANTS] else 0.0
