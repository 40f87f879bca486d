"""What kinds of words a song uses."""

import numpy as np

from ...runtime.kernel import Floats, Ints, kernel, unsigned
from ..languages.lexicon.lexicon import KNOWN, Trait
from ..text.tokens.corpus import Tokens

WORD_CLASSES = ("lexical_density", "descriptiveness", "polarity", "unknown_words")
_NEGATION_REACH = 3
_NEGATED = -0.74  # VADER's factor: `not good` is milder than `bad`.
_KNOWN = KNOWN | Trait.EVERYDAY | Trait.VOCABLE
_NO_CONTENT = Trait.FUNCTION | Trait.VOCABLE | Trait.NUMBER


def word_classes(tokens: Tokens, traits: Ints, valence: Floats) -> Floats:
    """A row of `WORD_CLASSES` per song. `traits` and `valence` are per distinct word."""
    values = np.full((len(tokens.song_start) - 1, len(WORD_CLASSES)), np.nan)
    _count_classes(tokens, traits, valence, values)
    return values


@kernel
def _count_classes(tokens: Tokens, traits: Ints, valence: Floats, values: Floats) -> None:
    for song in range(len(values)):
        line = np.int64(tokens.song_start[song])
        first, end = tokens.line_start[line], tokens.line_start[tokens.song_start[song + 1]]
        content = descriptive = rated = unknown = 0
        feeling, negated_to, line_end = 0.0, -1, first
        # One loop for the song, and no branch that is often taken: it would be mispredicted.
        for token in range(first, end):
            word = unsigned(tokens.word[unsigned(token)])
            own = traits[word]
            content += own & _NO_CONTENT == 0
            descriptive += own & Trait.DESCRIPTIVE != 0
            unknown += own & _KNOWN == 0
            rated += valence[word] != 0
            feeling += valence[word] * (_NEGATED if token <= negated_to else 1.0)
            if own & Trait.NEGATION:
                while line_end <= token:
                    line += 1
                    line_end = tokens.line_start[line]
                negated_to = min(token + _NEGATION_REACH, line_end - 1)
        words = end - first
        if words:
            values[song, 0], values[song, 1] = content / words, descriptive / words
            values[song, 2], values[song, 3] = feeling / max(rated, 1), unknown / words
