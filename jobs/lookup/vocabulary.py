"""A catalog's words, and the phrases that end its lines."""

import re
from collections import Counter

import numpy as np
import pyarrow as pa

from ...common.batch.job.job import Context, Counts, Json
from ...common.batch.tables.batches import good_rows, load_table, save_table
from ...common.batch.tables.stages.word_counts import hand_on_words, save_counts, total_counts
from ...common.errors import InputError
from ...common.lyrics.languages.english.word_lists import FUNCTION_WORDS
from ...common.lyrics.text.cleaning import clean
from ...common.lyrics.text.corpus import intern
from .spec import LookupSpec

PHRASES = "phrases.parquet"
_WORD = re.compile(r"(?=(?:'?[a-z]){3})[a-z']{3,40}")
_WORDS_PER_PART = {"dictionary": 4000, "datamuse": 50}
# A weak last word leaves the rhyme's stress on the one before: `know it` rhymes with `poet`.
_WEAK = frozenset("it me you ya him her us em them one on in of to for at is".split())
_MOST_PHRASES = 200_000


def count_words(spec: LookupSpec, piece: Json, context: Context) -> Counts:
    chunk = load_table(context, piece["part"], piece["file"])
    lyrics = good_rows(chunk)["lyrics"].fill_null("").to_pylist()
    words, tokens, *_ = intern(list(map(clean, lyrics)))
    uses = zip(words, np.bincount(tokens.word, minlength=len(words)).tolist(), strict=True)
    counts = Counter({word: count for word, count in uses if _WORD.fullmatch(word)})
    ends = tokens.aside_start[tokens.aside_start - tokens.line_start[:-1] > 1]
    counts.update(
        f"{words[first]} {words[last]}"
        for first, last in np.c_[tokens.word[ends - 2], tokens.word[ends - 1]].tolist()
        if words[last] in _WEAK and (words[first] not in FUNCTION_WORDS or words[first] == "do")
    )
    return save_counts(context, chunk, counts)


def split(spec: LookupSpec, part: Json, context: Context) -> Counts:
    """The commonest words go first, so that a quota cuts off the rarest."""
    uses = total_counts(context, part["chunks"])
    words = [text for text in uses if " " not in text]
    if not words:
        raise InputError("the catalog has no word of three or more letters from a to z")
    if spec.source == "datamuse":
        from .datamuse import check_service

        check_service(context)
    phrases = [text for text in uses if " " in text][:_MOST_PHRASES]
    save_table(pa.table({"text": pa.array(phrases, pa.string())}), context.file(PHRASES))
    return hand_on_words(context, words, uses, _WORDS_PER_PART[spec.source])
