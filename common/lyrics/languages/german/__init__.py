"""German."""

from ..assembly import assemble
from ..language import Prosody
from ..vocabulary import Vocabulary
from .dictionary import dictionary
from .rhymes import RULES
from .sounds import PHONEMES
from .spelling_rules import NUCLEUS, ONSET
from .unknown_words import LETTERS, pronounce
from .word_lists import FUNCTION_WORDS, OPENERS, OWN_WORDS, SIGNS, VOCABLES, chant_traits

_VOCABULARY = Vocabulary(
    letters=LETTERS,
    pronounce=pronounce,
    nucleus=NUCLEUS,
    function_words=FUNCTION_WORDS,
    vocables=VOCABLES,
    openers=OPENERS,
    signs=SIGNS,
    own_words=OWN_WORDS,
    dictionary=dictionary,
    english={"EY": "eː", "OW": "oː", "AH1": "a", "AE": "ɛ", "ER1": "œ r", "TH": "s", "DH": "d"},
    traits=chant_traits,
    rarest_zipf=2.3,
)
GERMAN = assemble(
    __file__, "de", PHONEMES, _VOCABULARY, RULES, ONSET, prosody=Prosody(promotion=True)
)
