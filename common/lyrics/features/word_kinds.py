"""Counts songs' pronouns and profane words, by their language's patterns."""

from functools import cache
from string import ascii_lowercase

import numpy as np
import pyarrow as pa

from ...runtime.cache import digest_files, digest_values
from ...runtime.kernel import Ints, kernel, unsigned
from ..languages.lexicon.word_facts import WordFacts
from ..languages.lexicon.word_patterns import BORROWED, Profanity, Pronouns, to_regex
from ..text.lazy import lazy
from ..text.sieve import Sieve
from ..text.tokens import masks
from ..text.tokens.words import words_of
from ..text.utf8 import bytes_of, matching
from .pronounced import Pronounced

# A word is of the first kind whose patterns it fits. Innocent words are listed under `OTHER`.
OTHER, STRONG, MILD, AMBIGUOUS, FIRST, SECOND, THIRD = range(KINDS := 7)
NEUTRAL, POSITIVE, NEGATIVE = range(MOODS := 3)
# From so many distinct words on, RE2 saves more in passing over most than it takes to compile.
_FEWEST_TO_SIFT = 1000
_LONGEST = 40  # letters; it bounds the time that a pattern with several stars can take
_DISGUISES = str.maketrans("$@013", "s*oie")
_DISGUISED = lazy("[a-z][013][a-z]|[$@]")
_HELD = lazy(r"(\w)\1\1+")
_CUT_OFF = lazy(r"[^\w*]*([^\W\d_]+\*+)[^\w*]*")  # `бл***`, whose word is only `бл`


def count_kinds(part: Pronounced) -> tuple[Ints, Ints]:
    """A row for each of the corpus's songs, with its words of each kind; and of each mood."""
    corpus, language, entries = part.corpus, part.language, part.entries.rows
    classifier = _classifier(language.pronouns, language.profanity, language.letters)
    kinds = classifier.kinds.by_word(corpus.words, part.is_used, language.lexicon(), entries)
    moods = np.sign(entries["valence"]).astype(np.int32) % MOODS
    counts = np.zeros((len(part.songs), KINDS * MOODS), np.int32)
    _tally(kinds * MOODS + moods, corpus.tokens.word, corpus.song_tokens, counts)
    both = counts.reshape(-1, KINDS, MOODS)
    by_kind, by_mood = both.sum(2, np.int32), both.sum(1)
    if cut_off := _cut_off_pieces(corpus.pieces.dictionary, classifier):
        kinds = np.zeros(len(corpus.pieces.dictionary), np.int32)
        kinds[list(cut_off)] = list(cut_off.values())
        _tally(kinds, np.array(corpus.pieces.indices), corpus.song_pieces, by_kind)
    return by_kind, by_mood


@kernel
def _tally(kinds: Ints, items: Ints, bounds: Ints, counts: Ints) -> None:
    for song in range(len(counts)):
        row = counts[song]
        for at in range(bounds[song], bounds[song + 1]):
            row[unsigned(kinds[unsigned(items[unsigned(at)])])] += 1


class _Classifier:
    def __init__(self, pronouns: Pronouns, profanity: Profanity, letters: str) -> None:
        strong, mild, ambiguous, innocent = profanity
        profane = f"{strong} {BORROWED}", mild, ambiguous
        listed = [innocent, *profane, *pronouns]
        self._plain = Sieve(*map(to_regex, listed))
        self._masked = Sieve(*(to_regex(own, masked=True) for own in ("", *profane)))
        held = [f"*{letter * 3}*" for letter in sorted({*letters, *ascii_lowercase})]
        self._any = f"{to_regex(' '.join([*listed, *held]))}|[*]|{_DISGUISED.pattern}"
        version = digest_values(listed, self._any, digest_files([__file__, masks.__file__]))
        self.kinds = WordFacts(f"kinds-{version}", self._find_kinds)

    def _find_kinds(self, words: list[str]) -> list[int]:
        kinds, places = [OTHER] * len(words), np.arange(len(words))
        if len(words) >= _FEWEST_TO_SIFT:
            places = places[matching(pa.array(words, pa.string()), self._any)]
        for at in places.tolist():
            kinds[at] = self._kind(words[at])
        return kinds

    def behind_stars(self, word: str) -> int:
        """The worst kind of word that fits, with a letter for each star."""
        return _first_match(self._masked, word)

    def _kind(self, word: str) -> int:
        if _DISGUISED.search(word):
            word = word.translate(_DISGUISES)
        if "*" in word:
            if kind := self.behind_stars(word):
                return kind
            # Transcribers seldom count their stars, and mask little but swearing.
            meant = masks.unmasked(word) or masks.unmasked(word, exactly=False)
            return self._kind(meant) if meant else STRONG * ("**" in word)
        if (kind := _first_match(self._plain, word)) or not _HELD.search(word):
            return kind
        once, twice = _HELD.sub(r"\1", word), _HELD.sub(r"\1\1", word)
        return _first_match(self._plain, once) or _first_match(self._plain, twice)


_classifier = cache(_Classifier)


def _first_match(patterns: Sieve, word: str) -> int:
    return min(patterns.found_in(word) or [OTHER]) if len(word) <= _LONGEST else OTHER


def _cut_off_pieces(pieces: pa.StringArray, classifier: _Classifier) -> dict[int, int]:
    """The kinds of the pieces whose closing stars are part of no word."""
    text, bounds = bytes_of(pieces)
    if not len(stars := np.flatnonzero(text[: bounds[-1]] == ord("*"))):
        return {}
    starred, found = np.unique(np.searchsorted(bounds, stars, side="right") - 1), {}
    for number, piece in zip(starred.tolist(), pieces.take(starred).to_pylist(), strict=True):
        if not (cut := _CUT_OFF.fullmatch(piece.lower())):
            continue
        words = list(words_of(piece))
        is_profane = any(STRONG <= kind <= AMBIGUOUS for kind in classifier.kinds.of(words))
        if not (is_profane or "*" in "".join(words)):
            found[number] = classifier.behind_stars(cut[1])
    return {number: kind for number, kind in found.items() if kind}
