"""From text to the arrays that the engine reads."""

from collections.abc import Sequence

import numpy as np

from ...text.cleaning import Lyrics
from ...text.corpus import Corpus, intern
from .lexicon import Lexicon, load_lexicon
from .syllables import tabulate
from .verse import Verse, to_verse


def hear(songs: Sequence[Lyrics], lexicon: Lexicon | None = None) -> tuple[Corpus, Verse]:
    """Pronounce every word as English."""
    corpus, lexicon = intern(songs), lexicon or load_lexicon()
    every = np.ones(len(corpus.words), np.bool_)
    known = lexicon.describe(corpus.words, lexicon.listed(corpus.words), every)
    return corpus, to_verse(corpus.tokens, tabulate(corpus.words, known))
