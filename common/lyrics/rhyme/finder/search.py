"""Finds the words and phrases that rhyme with a given one, the best first.

An index proposes endings that sound close, and the verdicts of `phrases` judge them. Among equal
scores come first those that rhyme over more stresses, and the common.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from ....errors import InputError
from ....runtime.arrays import Array
from ....runtime.kernel import Flags, Ints
from ...languages.language import Language
from ...languages.phonology.phonemes import (
    FIRST_VOWEL,
    PRIMARY,
    SECONDARY,
    vowels_of,
    without_stress,
)
from ...languages.phonology.rhyme_rules import RHYME
from ...text.names import name_key
from ...text.tokens.words import plain_phrase
from ..phrases import Verdict, score_phrases
from .ending_distance import matches, with_close_vowel
from .ending_index import DEPTH, ONSET, SIZE, STRESS, VOWEL, EndingIndex, built_in_index, endings_of

_RHYMES = 0.5  # from this score on
_FARTHEST, _FARTHER_PER_SYLLABLE = 1.15, 0.15
_SCORE_PER_DISTANCE, _SLANT_STEP = 0.25, 0.05
# `admit` for `know it` needs a stress that speech lacks, and `old night` only repeats `cold night`.
_SECOND_BEST = 0.8
_LOOSELY_PERFECT = 0.9  # on a lesser stress, in a rarer pronunciation, or by a licence
# What moves a candidate up or down, in the Zipf units of its commonness.
_PER_DISTANCE, _PER_STRESS, _SAME_SOUND, _UNUSUAL, _OTHER_STRESS = 2.5, 2.0, 2.0, 2.0, 1.0
_PER_SYLLABLE = 0.3  # beyond the asked phrase's: the frequency lists lean to the news
# Where the rules prize the consonant before the vowel: for the same one, and per cost of another.
_RICH, _PER_SUPPORT = 0.4, 0.25
_UNSUPPORTED = 6.0  # The judge would refuse it, so it must not crowd out those that rhyme.
_MOST_PLAIN_ZIPF = 4.5  # `that` and `oh` are common, but nobody's first choice of a rhyme.
_AT_ONCE = 64
_JUDGED = 120  # exact candidates, and as many others, unless the limit asks for more
# So many phrases may share a word, or add only a weak syllable to a word that rhymes alone.
_MOST_ALIKE, _MOST_WEAK = 2, 5
# The shares of a list of 50 or more that may rhyme with only the `cat` of `black cat`, or the `it`
# of `know it`.
_ON_LAST_WORD, _ON_LEANING_WORD, _USUAL_LIMIT = 0.4, 0.15, 50


class Found(NamedTuple):
    rhyme: str
    score: float  # rounded, so that rhymes which are as good tie
    kind: str
    syllables: int


class _Candidate(NamedTuple):
    entry: int
    start: int  # the place from the end at which it starts to rhyme
    distance: float
    merit: float


_RECORD = np.dtype(list(_Candidate.__annotations__.items()))


def find_rhymes(
    phrase: str, limit: int, language: Language, index: EndingIndex | None = None
) -> list[Found]:
    """From an index of the user's or, without one, from the language's own."""
    search = _Search(phrase, language, index or built_in_index(language))
    ranked, chosen = search.ranked(), dict[str, _Candidate]()
    for pool in (ranked[ranked["distance"] == 0], ranked[ranked["distance"] > 0]):
        for text, one in islice(search.varied(pool, limit), max(_JUDGED, limit + limit // 2)):
            known = chosen.setdefault(text, one)
            chosen[text] = known._replace(merit=max(known.merit, one.merit))
    verdicts = score_phrases([" ".join(search.words)] * len(chosen), list(chosen), language)
    rows = [
        search.row(text, one, verdict)
        for (text, one), verdict in zip(chosen.items(), verdicts, strict=True)
        if verdict.score >= _RHYMES and verdict.kind != "identical"
    ]
    rows.sort(key=lambda row: (-row[0].score, -row[1]))
    return [found for found, _ in rows[:limit]]


class _Search:
    def __init__(self, phrase: str, language: Language, index: EndingIndex) -> None:
        self.words = words = plain_phrase(phrase).split()[-DEPTH:]
        self._language, self._index = language, index
        self._asked = asked = endings_of([" ".join(words)] * bool(words), language)
        if not len(asked.text):
            raise InputError(f"{phrase[:60]!r} has no word that can be said in {language.name}")
        stresses = np.flatnonzero(asked.sounds[:, STRESS, 0])
        # Whether a rhyme can take in the word before the last, and whether it must.
        self._spans = bool((stresses[:2] >= asked.last_word[0]).any())
        self._leans = self._spans and stresses[0] >= asked.last_word[0]
        supports = language.rhyme_costs().supports if language.rhyme_costs else np.zeros(0)
        self._supports = supports if supports.any() else None
        self._said = without_stress(b"".join(language.lexicon().pronunciations(words[-1])[:1]))

    def ranked(self) -> Array:
        """Records of `_Candidate`, the most promising first. An entry may come more than once."""
        found = []
        for variant in range(len(self._asked.text)):
            ending, bonus = self._asked.sounds[:, :, variant].copy(), -_UNUSUAL * (variant > 0)
            starts = np.flatnonzero(ending[:, STRESS])[:2].tolist() or [0]
            found.append(self._from(ending, starts[0], bonus, may_add_weak=not variant))
            if self._leans:
                ending[0, STRESS] = SECONDARY
                found.append(self._from(ending, 0, bonus - _PER_STRESS))
            elif len(starts) > 1:
                found.append(self._from(ending, starts[1], bonus + _PER_STRESS))
        ranked = np.concatenate(found)
        return np.asarray(ranked[np.argsort(-ranked["merit"], kind="stable")])

    def _from(self, ending: Ints, start: int, bonus: float, may_add_weak: bool = False) -> Array:
        index, endings = self._index, self._index.endings
        farthest = _FARTHEST + _FARTHER_PER_SYLLABLE * start
        among = with_close_vowel(index, ending, start, self._language)
        entries, distance = matches(index, among, ending[: start + 1], farthest, self._language)
        zipf = index.zipf[endings.text[entries]]
        merit = np.where(endings.is_plain[entries], np.minimum(zipf, _MOST_PLAIN_ZIPF), zipf)
        merit = merit + bonus - _PER_DISTANCE * distance - _UNUSUAL * ~endings.is_usual[entries]
        merit -= _OTHER_STRESS * (endings.sounds[start, STRESS, entries] != PRIMARY)
        merit -= _PER_SYLLABLE * np.maximum(
            endings.syllables[entries] - self._asked.syllables[0], 0
        )
        if self._supports is not None:
            onsets, own = endings.sounds[start, ONSET, entries], ending[start, ONSET]
            merit += _RICH * (onsets == own)
            if not (start or ending[0, SIZE]):
                cost = self._supports[own, onsets]
                merit -= _PER_SUPPORT * cost + _UNSUPPORTED * (cost >= RHYME)
        # A phrase is worth its first word only where that word takes part in the rhyme.
        size = endings.last_word[entries]
        kept = (size == endings.syllables[entries]) | (size <= start)
        if may_add_weak:
            kept |= (size == start + 1) & self._share_weak_vowel(entries, ending, start + 1)
        columns = [entries, np.full(len(entries), start), distance, merit]
        return np.rec.fromarrays([one[kept] for one in columns], _RECORD)

    def _share_weak_vowel(self, entries: Ints, ending: Ints, place: int) -> Flags:
        """A vowel that others are reduced to, as in `the`, is in too many words to count."""
        if place < DEPTH and not ending[place, STRESS]:
            vowel = ending[place, VOWEL]
            if (
                self._language.phonemes.reduced[vowel] == self._language.phonemes.reduced
            ).sum() == 1:
                return np.asarray(self._index.endings.sounds[place, VOWEL, entries] == vowel)
        return np.zeros(len(entries), np.bool_)

    def varied(self, pool: Array, limit: int) -> Iterator[tuple[str, _Candidate]]:
        """The candidates, without forms of the asked word, and only a few of any that are alike."""
        seen, uses = {self.words[-1], " ".join(self.words[-2:])}, Counter[str]()
        limit, endings = max(limit, _USUAL_LIMIT), self._index.endings
        while len(pool):
            some, pool = pool[:_AT_ONCE], pool[_AT_ONCE:]
            for text, fields in zip(
                self._index.texts_of(some["entry"]), some.tolist(), strict=True
            ):
                quotas = self._quotas(text, one := _Candidate(*fields), limit)
                if text not in seen and all(uses[key] < most for key, most in quotas.items()):
                    seen.add(text)
                    uses.update(list(quotas))
                    yield text, one
            # These two groups may hold thousands, which need not be read once they are full.
            if uses["short"] >= self._most_short(limit):
                pool = pool[pool["start"] >= self._asked.last_word[0]]
            if uses["weak"] >= _MOST_WEAK:
                size = endings.last_word[pool["entry"]]
                pool = pool[(size <= pool["start"]) | (size == endings.syllables[pool["entry"]])]

    def _most_short(self, limit: int) -> float:
        return limit * (_ON_LEANING_WORD if self._leans else _ON_LAST_WORD)

    def _quotas(self, text: str, one: _Candidate, limit: int) -> dict[str, float]:
        """The groups that a candidate counts in, and how many each may have."""
        before, _, last = text.rpartition(" ")
        is_in_last = one.start < self._asked.last_word[0]
        own = self.words[-1 if is_in_last else -2 :][0]
        endings = self._index.endings
        starts_before = one.start >= endings.last_word[one.entry]
        # A word without a syllable, as in `в себя`, adds nothing to the rhyme.
        is_bare = endings.last_word[one.entry] == endings.syllables[one.entry]
        if (before and is_bare) or _is_form_of(before if starts_before else last, own):
            return {"repeats": 0}
        quotas: dict[str, float] = {}
        if self._spans and is_in_last:
            quotas["short"] = self._most_short(limit)
        if before and not starts_before:
            quotas |= {"weak": _MOST_WEAK, f" {last}": 1}
        elif before:
            quotas[f"{before} "] = _MOST_ALIKE
            is_light = not endings.sounds[0, STRESS, one.entry]
            if not (is_light and last == self.words[-1]):
                quotas[f" {last}"] = _MOST_ALIKE * (3 if is_light else 1)
        return quotas

    def row(self, text: str, one: _Candidate, verdict: Verdict) -> tuple[Found, float]:
        """A result and its merit. Its score is the verdict's, lowered by the sounds' distance."""
        score = round(verdict.score, 2)
        if verdict.kind == "perfect":
            is_loose = one.distance or not self._index.endings.is_usual[one.entry]
            score = _LOOSELY_PERFECT if is_loose else 1.0
        elif one.distance:
            lowered = verdict.score - _SCORE_PER_DISTANCE * one.distance / (1 + one.start / 2)
            score = round(max(lowered // _SLANT_STEP * _SLANT_STEP, _RHYMES), 2)
        stresses_last = not one.start or (verdict.kind == "perfect" and one.distance > 0)
        if stresses_last if self._leans else text.endswith(f" {self.words[-1]}"):
            score = min(score, _SECOND_BEST)
        found = Found(text, score, verdict.kind, int(self._index.endings.syllables[one.entry]))
        return found, one.merit - _SAME_SOUND * (not one.distance and self._says_again(text))

    def _says_again(self, text: str) -> bool:
        """`knight` and `tonight` only say `night` again."""
        if not self._said or self._said[0] >= FIRST_VOWEL or " " in text:
            return False
        said = without_stress(self._language.lexicon().pronunciations(text)[0])
        start = said.removesuffix(self._said)
        return start != said and (not start or bool(vowels_of(start)))


def _is_form_of(word: str, other: str) -> bool:
    """`hearts` for `heart`, or `love` for `loved`."""
    short, long = sorted(map(name_key, [word, other]), key=len)
    return word == other or (
        len(short) > 3 and long.startswith(short) and len(long) - len(short) < 3
    )
