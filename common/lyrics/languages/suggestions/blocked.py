"""Slurs, which are never offered unasked. A catalog's own line ends are not held to this."""

import re

_SLURS = {
    "en": r"nigg(?:er|a|ah|uh)[sz]?|negro(?:es)?|fag(?:got)?s?|dykes?|trann(?:y|ies)|kikes?|spics?"
    r"|chinks?|gooks?|coons?|wops?|japs?|wetbacks?|retard(?:s|ed)?|homos?|dark(?:y|ies?)|squaws?",
    "es": r"maric(?:as?|ón|ones)|sudacas?|negratas?|bolleras?|travelos?",
    "fr": r"nègres?|négros?|bougnoules?|pédés?|youpins?|gouines?|tarlouzes?",
    "de": r"neger\w*|nigger\w*|kanac?ken?|schwuchteln?|zigeuner\w*|spast(?:i|en)?",
    "ru": r"пид[оа]р\w*|жид(?:ы|а|ов|ам|ами)?|хач(?:и|ей|а)?|чурк\w+|хох(?:ол|л(?:ы|а|ов|ам|ами))",
}


def is_blocked(word: str, code: str) -> bool:
    return code in _SLURS and bool(re.fullmatch(_SLURS[code], word))
