"""Finds the words of English songs that no dictionary and no user has pronounced."""

import re
from collections import Counter

import numpy as np

from ...common.batch.job.job import Context, Counts, Json
from ...common.batch.tables.batches import good_rows, load_table
from ...common.batch.tables.stages.word_counts import hand_on_words, save_counts, total_counts
from ...common.learning.models.user_lexicon import english_with
from ...common.lyrics.languages.detection import UNDETERMINED, detect_languages
from ...common.lyrics.languages.lexicon import KNOWN
from ...common.lyrics.text.cleaning import clean
from ...common.lyrics.text.corpus import intern
from ...common.lyrics.text.words import plain_phrase
from .spec import PronounceSpec

_LATIN = re.compile("[a-zà-ÿ]")
_WORDS_PER_PART = {False: 5000, True: 50}
_FEWEST_TO_TELL_LANGUAGE = 20


def count_unknown(spec: PronounceSpec, piece: Json, context: Context) -> Counts:
    if spec.text:
        return Counts(1, 0, {"rows_out": 0})
    chunk = load_table(context, piece["part"], piece["file"])
    songs = list(map(clean, good_rows(chunk)["lyrics"].fill_null("").to_pylist()))
    corpus = intern(songs)
    english = english_with(spec.lexicon)
    listed = english.lexicon().listed(corpus.words)
    # A few unknown words can make a short text pass for foreign.
    is_english = np.diff(corpus.song_tokens) < _FEWEST_TO_TELL_LANGUAGE
    codes = detect_languages(songs, corpus, english, listed)
    is_english |= np.isin(codes, [english.code, UNDETERMINED])
    tokens = corpus.tokens.word[np.repeat(is_english, np.diff(corpus.song_tokens))]
    uses = np.bincount(tokens, minlength=len(listed)) * (listed["traits"] & KNOWN == 0)
    found = [word for word in np.flatnonzero(uses) if _LATIN.search(corpus.words[word])]
    return save_counts(context, chunk, {corpus.words[word]: int(uses[word]) for word in found})


def split_vocabulary(spec: PronounceSpec, part: Json, context: Context) -> Counts:
    """The commonest first. A phrase's words stay as they come, and together."""
    if spec.text:
        words = plain_phrase(spec.text).split()
        return hand_on_words(context, words, Counter(words), len(spec.text))
    uses = total_counts(context, part["chunks"])
    return hand_on_words(context, list(uses), uses, _WORDS_PER_PART[spec.llm])
