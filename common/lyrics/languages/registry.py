"""The languages whose songs get syllables, metre and rhymes."""

from .english import ENGLISH

LANGUAGES = {language.code: language for language in [ENGLISH]}
DEFAULT = ENGLISH  # for phrases and songs that give no sign of another
