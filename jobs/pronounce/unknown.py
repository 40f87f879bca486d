"""Finds the words of English songs that no dictionary and no user has pronounced."""

import re
from collections import Counter

import numpy as np
import pyarrow as pa

from ...common.catalog.batches import REJECTED, good_rows, load_table, rejects_of, save_table
from ...common.contract.job import Context, Counts, Json
from ...common.learning.models.user_lexicon import english_with
from ...common.lyrics.languages.detection import UNDETERMINED, detect_languages
from ...common.lyrics.languages.lexicon import KNOWN
from ...common.text.cleaning import clean
from ...common.text.corpus import intern
from ...common.text.words import plain_phrase
from .spec import PronounceSpec

_COUNTS = "counts.parquet"
_SCHEMA = pa.schema({"word": "string", "uses": "int64"})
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
    columns = [[corpus.words[word] for word in found], uses[found]]
    save_table(pa.table(columns, schema=_SCHEMA), context.file(_COUNTS))
    if len(rejects := rejects_of(chunk)):
        save_table(rejects, context.file(REJECTED))
    return Counts(len(songs), len(rejects), {"rows_out": 0})


def split_vocabulary(spec: PronounceSpec, part: Json, context: Context) -> Counts:
    """The commonest first. A phrase's words stay as they come, and together."""
    uses = Counter[str]()
    for key in [] if spec.text else part["parts"]:
        context.check_cancelled()
        table = load_table(context, key, _COUNTS)
        uses.update(dict(zip(table["word"].to_pylist(), table["uses"].to_pylist(), strict=True)))
    words, size = sorted(uses, key=lambda word: (-uses[word], word)), _WORDS_PER_PART[spec.llm]
    if spec.text:
        words = plain_phrase(spec.text).split()
        uses, size = Counter(words), len(spec.text)
    for start in range(0, len(words) or 1, size):
        name, some = f"{start:08}.parquet", words[start : start + size]
        save_table(pa.table([some, list(map(uses.get, some))], schema=_SCHEMA), context.file(name))
        context.hand_on({"part": context.key, "file": name, "rows": len(some)})
    return Counts(len(words))
