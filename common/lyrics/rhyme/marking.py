"""Cuts a song's lines into pieces of text, each with the group of rhymes that it belongs to."""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any

import numpy as np

from ...runtime.kernel import Ints
from ..languages.language import Language
from ..languages.verse import Verse, encode
from ..languages.weights import PhonemeScores
from ..text.cleaning import Lyrics
from ..text.corpus import Corpus
from ..text.words import word_spans
from .alignment import align_pairs
from .colours import colour_syllables
from .endings import align_endings, compare_endings, last_tokens
from .masking import mask
from .repeats import line_keys
from .spans import find_spans

Marked = list[list[tuple[str, int]]]  # Groups count from 1; 0 is text that rhymes with nothing.


def mark_rhymes(
    lines: list[str], links: Sequence[Mapping[str, Any]], scheme: Sequence[int], language: Language
) -> Marked:
    """`lines`, `links` and `scheme` are a song's `text_lines`, `rhyme_links` and `scheme`."""
    corpus, whole = encode([Lyrics(lines, [])], language)
    verse, origin, kept_as = mask(whole, language)
    places = zip(
        corpus.tokens.line[origin].tolist(), corpus.tokens.piece[origin].tolist(), strict=True
    )
    sounded = np.diff(verse.position) > 0
    token_at = {place: token for token, place in enumerate(places) if sounded[token]}
    pairs = [
        [token_at.get((link[f"line_{side}"], link[f"word_{side}"]), -1) for side in "ab"]
        for link in sorted(links, key=lambda link: -link["score"])
        if link["kind"] != "identical"
    ]
    a, b = np.array([pair for pair in pairs if min(pair) >= 0], np.int32).reshape(-1, 2).T.copy()
    numbers = np.array(scheme if len(scheme) == len(lines) else [0] * len(lines), np.int32)
    groups, owners = _groups(verse, language.weights().odds, a, b, numbers)
    marks = list(zip(groups.tolist(), owners.tolist(), strict=True))
    # A word that is said again at once has the colours of the one that stands for it.
    own = [
        marks[slice(*verse.position[kept : kept + 2])] if kept >= 0 else []
        for kept in kept_as.tolist()
    ]
    return [_pieces(text, line, corpus, own, language) for line, text in enumerate(lines)]


def _groups(verse: Verse, odds: PhonemeScores, a: Ints, b: Ints, scheme: Ints) -> tuple[Ints, Ints]:
    """The ends of lines with one letter go first, so that colours agree with the scheme."""
    links = align_pairs(verse, odds, a, b)
    lines = verse.line[a], verse.line[b]
    at_ends = (a + 1 == verse.end[a]) & (b + 1 == verse.end[b]) & (lines[0] != lines[1])
    agreed = at_ends & (scheme[lines[0]] == scheme[lines[1]]) & (scheme[lines[0]] > 0)
    lettered = np.flatnonzero((last_tokens(verse) >= 0) & (scheme > 0))
    order = lettered[np.argsort(scheme[lettered], kind="stable")].astype(np.int32)
    same = scheme[order[:-1]] == scheme[order[1:]]
    ends = align_endings(verse, odds, order[:-1][same], order[1:][same])
    ends = ends[np.logical_or(*compare_endings(verse, ends))]
    pairs = np.concatenate([links[agreed], ends, links[~agreed]])
    in_scheme = np.arange(len(pairs)) < agreed.sum() + len(ends)
    _, first, index = np.unique(line_keys(verse), return_index=True, return_inverse=True)
    spans = find_spans(verse, odds, pairs, False)[0]
    return colour_syllables(verse, odds, pairs, spans, in_scheme, scheme, first[index])


def _pieces(
    text: str,
    line: int,
    corpus: Corpus,
    groups: list[list[tuple[int, int]]],
    language: Language,
) -> list[tuple[str, int]]:
    tokens, marks, end = range(*corpus.tokens.line_start[line : line + 2]), [(0, 0)] * len(text), 0
    words = [corpus.words[word] for word in corpus.tokens.word[tokens]]
    spans = word_spans(text, words, corpus.tokens.piece[tokens])
    for token, (start, stop) in zip(tokens, spans, strict=True):
        if not (own := groups[token]):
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
