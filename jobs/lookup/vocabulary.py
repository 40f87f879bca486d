"""A catalog's words, and the phrases that end its lines."""

import re
from collections import Counter, defaultdict

import numpy as np
import pyarrow as pa

from ...common.batch.job.job import Context, Counts, Json
from ...common.batch.tables.batches import good_rows, load_table, save_table
from ...common.batch.tables.stages.word_counts import hand_on_words, save_counts, total_counts
from ...common.errors import InputError
from ...common.lyrics.form.songs import form_of
from ...common.lyrics.languages.detection.phrases import known_language
from ...common.lyrics.languages.lexicon.lexicon import Trait
from ...common.lyrics.languages.registry import LANGUAGES
from ...common.lyrics.text.songs import Songs
from ...common.lyrics.text.tokens.corpus import intern
from ...common.lyrics.text.tokens.words import plain_phrase
from .spec import LookupSpec

PHRASES = "phrases.arrow"
LANGUAGE = b"language"  # in that file's metadata
_ENGLISH_WORD = re.compile(r"[a-z][a-z']{1,39}")
_WORDS_PER_PART = {"dictionary": 4000, "datamuse": 50}
_MOST_PHRASES = 200_000


def count_words(spec: LookupSpec, piece: Json, context: Context) -> Counts:
    """Each is counted after its song's language: `es amor`."""
    if spec.text:
        return Counts(1, 0, {"rows_out": 0})
    chunk = load_table(context, piece["part"], piece["file"])
    form = form_of(good_rows(chunk)["lyrics"])
    default, counts = known_language(spec.language).code, Counter[str]()
    codes = [default] * len(form)
    if spec.source == "dictionary":
        codes = [code if code in LANGUAGES else default for code in form.languages]
    for code in dict.fromkeys([default] if spec.language else codes):
        own = form.songs.take(np.flatnonzero([found == code for found in codes]))
        counts.update({f"{code} {text}": n for text, n in _count(spec, own, code).items()})
    return save_counts(context, chunk, counts)


def _count(spec: LookupSpec, songs: Songs, code: str) -> Counter[str]:
    words, tokens, *_ = intern(songs)
    listed = LANGUAGES[code].lexicon().listed(words)
    # A guess at how a word sounds is too unsure to label a dataset with.
    is_wanted = is_listed = listed["end"] > 0
    if spec.source == "datamuse":
        is_wanted = np.array([bool(_ENGLISH_WORD.fullmatch(word)) for word in words], bool)
    uses = (np.bincount(tokens.word, minlength=len(words)) * is_wanted).tolist()
    counts = Counter({w: n for w, n in zip(words, uses, strict=True) if n and len(w) > 1})
    # A function word leaves the rhyme's stress on the word before: `know it` rhymes with `poet`.
    ends = tokens.aside_start[tokens.aside_start - tokens.line_start[:-1] > 1]
    pairs, is_weak = tokens.word[np.c_[ends - 2, ends - 1]], listed["traits"] & Trait.FUNCTION > 0
    pairs = pairs[is_listed[pairs[:, 0]] & is_weak[pairs[:, 1]]]
    counts.update(f"{words[first]} {words[last]}" for first, last in pairs.tolist())
    return counts


def split(spec: LookupSpec, part: Json, context: Context) -> Counts:
    """The commonest words go first, so that a quota cuts off the rarest."""
    code = known_language(spec.language).code
    if spec.text:
        words = list(uses := dict.fromkeys(map(plain_phrase, spec.text), 1))
    else:
        code, uses = _in_main_language(total_counts(context, part["chunks"]), code)
        words = [text for text in uses if " " not in text]
        phrases = [text for text in uses if " " in text][:_MOST_PHRASES]
        table = pa.table({"text": pa.array(phrases, pa.string())}, metadata={LANGUAGE: code})
        save_table(table, context.file(PHRASES))
    if not words:
        raise InputError(f"the catalog has no {LANGUAGES[code].name} word of two or more letters")
    if spec.source == "datamuse":
        from .datamuse import check_service

        check_service(context)
    return hand_on_words(context, words, uses, _WORDS_PER_PART[spec.source])


def _in_main_language(uses: dict[str, int], default: str) -> tuple[str, dict[str, int]]:
    """The language with the most words, and the counts of its texts alone."""
    found = defaultdict[str, dict[str, int]](dict, {default: {}})
    for key, count in uses.items():
        code, _, text = key.partition(" ")
        found[code][text] = count
    return max(found.items(), key=lambda item: sum(item[1].values()))
