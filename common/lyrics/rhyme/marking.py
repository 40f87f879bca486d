"""Cuts a song's lines into pieces of text, each with the group of rhymes that it belongs to."""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any

import numpy as np

from ...runtime.kernel import Ints
from ..languages import syllables as sy
from ..languages.language import Language
from ..languages.verse import Verse, encode
from ..languages.weights import PhonemeScores
from ..text.cleaning import Lyrics
from ..text.corpus import Corpus
from ..text.words import word_spans
from .alignment import ROW_A, ROW_B, align_pairs
from .spans import LENGTH, START_A, START_B, find_spans
from .union_find import join, leader_of

Marked = list[list[tuple[str, int]]]  # Groups count from 1; 0 is text that rhymes with nothing.


def mark_rhymes(lines: list[str], links: Sequence[Mapping[str, Any]], language: Language) -> Marked:
    """`lines` and `links` are a song's `text_lines` and `rhyme_links`."""
    corpus, verse = encode([Lyrics(lines, [])], language)
    places = zip(corpus.tokens.line.tolist(), corpus.tokens.piece.tolist(), strict=True)
    sounded = np.diff(verse.position) > 0
    token_at = {place: token for token, place in enumerate(places) if sounded[token]}
    pairs = [
        [token_at.get((link[f"line_{side}"], link[f"word_{side}"]), -1) for side in "ab"]
        for link in sorted(links, key=lambda link: -link["score"])
        if link["kind"] != "identical"
    ]
    a, b = np.array([pair for pair in pairs if min(pair) >= 0], np.int32).reshape(-1, 2).T.copy()
    odds = language.weights().odds
    groups = _groups(verse, odds, align_pairs(verse, odds, a, b))
    return [_pieces(text, line, corpus, verse, groups, language) for line, text in enumerate(lines)]


def _groups(verse: Verse, odds: PhonemeScores, links: Ints) -> list[tuple[int, int]]:
    """Per syllable, its group and where its rhyme starts.

    The surest links go first. Two groups join only if their vowels and lengths are equal.
    """
    rhymes, _ = find_spans(verse, odds, links, False)
    vowels = verse.syllables[links[:, [ROW_A, ROW_B]], sy.VOWEL].tolist()
    owner: dict[int, int] = {}  # per syllable, the start of the first rhyme that took it
    leaders, lengths = np.arange(len(verse.running)), dict[int, int]()
    spans = rhymes[:, [START_A, START_B, LENGTH]].tolist()
    for (a, b, length), (vowel_a, vowel_b) in zip(spans, vowels, strict=True):
        inside_another = owner.get(a, a) != a or owner.get(b, b) != b
        if inside_another:
            continue
        if a in lengths and b in lengths and (vowel_a, lengths[a]) != (vowel_b, lengths[b]):
            continue
        for start in (a, b):
            lengths.setdefault(start, length)
            for syllable in range(start, start + length):
                owner.setdefault(syllable, start)
        join(leaders, b, a)
    numbers: dict[int, int] = {}
    return [
        (numbers.setdefault(leader_of(leaders, owner[at]), len(numbers) + 1), owner[at])
        if at in owner
        else (0, 0)
        for at in range(len(verse.running))
    ]


def _pieces(
    text: str,
    line: int,
    corpus: Corpus,
    verse: Verse,
    groups: list[tuple[int, int]],
    language: Language,
) -> list[tuple[str, int]]:
    tokens, marks, end = range(*verse.line_start[line : line + 2]), [(0, 0)] * len(text), 0
    words = [corpus.words[word] for word in verse.word[tokens]]
    spans = word_spans(text, words, corpus.tokens.piece[tokens])
    for token, (start, stop) in zip(tokens, spans, strict=True):
        if not (own := groups[slice(*verse.position[token : token + 2])]):
            continue
        if end and marks[end - 1] == own[0] and text[end:start] in (" ", "-"):
            marks[end] = own[0]
        written = text[start:stop].replace("İ", "i").lower()
        bounds = pairwise(language.syllable_bounds(written, len(own)))
        for group, (first, last) in zip(own, bounds, strict=True):
            marks[start + first : start + last] = [group] * (last - first)
        end = stop
    runs = groupby(zip(text, marks, strict=True), lambda marked: marked[1])
    return [("".join(letter for letter, _ in run), group) for (group, _), run in runs]


def scheme_letter(number: int) -> str:
    """1 is A, and 27 is AA."""
    return scheme_letter((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""
