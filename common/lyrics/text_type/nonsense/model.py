"""The model that finds nonsense. `tools/fit_nonsense.py` fits it."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from safetensors.numpy import load_file

from ....runtime.arrays import Array
from ....runtime.kernel import Flags, Floats, Ints
from ...languages.lexicon.lexicon import Trait
from ...text.tokens.corpus import Corpus
from ...text.utf8 import matching
from .. import pieces as pi
from ..network import rows_among, run_network
from ..pieces import Pieces, describe_pieces
from . import fluency as fl
from .new_words import NewWords, new_words
from .patterns import patterns
from .spelling import odd_pairs

WEIGHTS = Path(__file__).with_name("model.safetensors")
ENDINGS = 509  # A word that is not known takes its classes from one of so many kinds of ending.
FEWEST_WORDS = 12  # that are new; fewer could as well be a hook or a haiku
_ENGLISH_SHARE = 0.88
_SPACELESS = r"^[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"


class Model(NamedTuple):
    """One network judges English texts, and another all others."""

    words: Ints  # sorted hashes of English words
    classes: Ints  # per word and then per kind of ending: its class, and its broad class
    order: Ints  # these three are a `Usage`
    broad_order: Ints
    phrases: Ints
    letter_pairs: Floats
    usual_fluency: Floats
    english_hidden: Floats
    english_output: Floats
    other_hidden: Floats
    other_output: Floats


class Words(NamedTuple):
    """The corpus's distinct words, and those of each song that count."""

    text: pa.StringArray
    spelled: Pieces
    listed: Array  # their entries in the English lexicon
    new: NewWords


class Evidence(NamedTuple):
    """A row per song."""

    patterns: Floats
    fluency: Floats
    is_english: Flags
    is_enough: Flags


@cache
def load_model() -> Model:
    return Model(**load_file(WEIGHTS))


def nonsense_odds(model: Model, found: Evidence, list_odds: Floats) -> Floats:
    """Per song, the log-odds. `list_odds` keep a track list from passing for nonsense."""
    other, english = inputs(found, list_odds)
    odds = run_network(english, model.english_hidden, model.english_output)[:, 0]
    if (is_other := ~found.is_english).any():
        odds[is_other] = run_network(other[is_other], model.other_hidden, model.other_output)[:, 0]
    return np.where(found.is_enough, odds, -np.inf)


def inputs(found: Evidence, list_odds: Floats) -> tuple[Floats, Floats]:
    """Those of the network for other languages, and of that for English."""
    every = np.concatenate([found.patterns, list_odds.clip(0, 8)[:, None], found.fluency], axis=1)
    return every[:, : -found.fluency.shape[1]], every


def read_words(corpus: Corpus, listed: Array) -> Words:
    text = corpus.words.strings
    is_skipped = (listed["traits"] & Trait.VOCABLE != 0) | matching(text, _SPACELESS)
    return Words(text, describe_pieces(text), listed, new_words(corpus.tokens, is_skipped))


def evidence(model: Model, words: Words) -> Evidence:
    new, usage = words.new, fl.Usage(model.order, model.broad_order, model.phrases)
    fluency, english = fl.fluency(new, word_table(model, words), usage, model.usual_fluency)
    sizes = new.song_start[1:] - new.song_start[:-1]
    found = patterns(new, words.spelled, odd_pairs(words.text, model.letter_pairs))
    return Evidence(found, fluency, english >= _ENGLISH_SHARE * sizes, sizes >= FEWEST_WORDS)


def class_rows(known: Ints, spelled: Pieces) -> Ints:
    """Each word's row in `Model.classes`."""
    rows = rows_among(known, spelled.word)
    return np.where(rows < 0, len(known) + spelled.ending % ENDINGS, rows)


def word_table(model: Model, words: Words) -> Ints:
    """Each word in the bits that `fluency` reads."""
    spelled, traits = words.spelled, words.listed["traits"]
    rows = class_rows(model.words, spelled)
    is_english = (traits & Trait.DICTIONARY != 0) | (rows < len(model.words))
    zipf = np.where(spelled.counts[:, pi.NUMBER].take(spelled.shape), 50, 10 * words.listed["zipf"])
    classes = model.classes.take(rows, axis=0).astype(np.int64)
    table = (spelled.word & 0x7FFF_FFFF) << fl.HASH | zipf.astype(np.int64) << fl.ZIPF
    table |= classes[:, 0] << fl.CLASS | classes[:, 1] << fl.BROAD_CLASS
    return np.asarray(
        table | is_english << fl.IS_ENGLISH | (traits & Trait.FUNCTION != 0) << fl.IS_FUNCTION
    )
