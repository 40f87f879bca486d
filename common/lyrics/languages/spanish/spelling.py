"""Spanish spelling gives a word's sounds and its stress, if its accent is written."""

import re
from collections.abc import Sequence

from ..inventory import Inventory
from ..lexicon import Find, Guess
from ..vocabulary import Frequencies
from .word_lists import FUNCTION_WORDS, LETTER_NAMES, SHORT_FORMS

PHONEMES = Inventory(
    consonants="p b t d k ɡ tʃ f s x ʝ m n ɲ l ɾ r j w",
    vowels="a e i o u",
    also={"θ": "s", "z": "s", "β": "b", "v": "b", "ð": "d", "ɣ": "ɡ", "ʎ": "ʝ", "h": "x"}
    | {"ʒ": "ʝ", "ʃ": "tʃ", "ɟʝ": "ʝ", "ŋ": "n", "ɱ": "m", "ɪ": "j", "ʊ": "w"},
    stressed=-2,
)
LETTERS = "abcdefghijklmnopqrstuvwxyzáéíóúüïñ"
NUCLEUS = r"[iuü]*(?:[aeoáéó]|[íúï])(?:[iuy](?![aeiouáéíóú]))?|[iuü]+y?|^y$"

_VOWEL = "[aeiouáéíóúïü]"
_FRONT = "[eiéíï]"
# Letters to one letter a sound, in order. Capitals are sounds that later rules must leave alone.
_RULES = [
    (re.compile(written), said)
    for written, said in [
        ("ch|sh", "C"),
        (f"qu(?={_FRONT})|q|c(?!{_FRONT})", "k"),
        (f"^x|j|g(?={_FRONT})", "X"),
        (f"gu(?={_FRONT})", "g"),
        (f"gü(?={_FRONT})", "gw"),
        (f"(?<={_VOWEL})ll$", "l"),
        (f"ll|y(?={_VOWEL})|^hi(?=[aeáé])", "Y"),
        (f"(?<={_VOWEL})y", "j"),
        ("rr|^r|(?<=[nls])r", "R"),
        (r"h|^p(?=[st])", ""),
        (r"([bdfgklmpst])\1", r"\1"),
        ("xc?", "ks"),
        # An i or u without an accent is a glide beside another vowel.
        ("i(?=[aeouáéóú])|(?<=[aeoáéó])i", "j"),
        ("u(?=[aeioáéíó])|(?<=[aeoáéó])u", "w"),
    ]
]
_CODES = {
    letter: PHONEMES.codes[name]
    for letter, name in (
        {letter: letter for letter in "pbtdkfsmnljw"}
        | dict(zip("cgrvzñCXYR", "s ɡ ɾ b s ɲ tʃ x ʝ r".split(), strict=True))
        | {letter: f"{name}0" for letter, name in zip("aeiouïüy", "aeiouiui", strict=True)}
        | {letter: f"{name}1" for letter, name in zip("áéíóú", "aeiou", strict=True)}
    ).items()
}
_SOUNDED_VOWEL = re.compile("[aeiouáéíóúïüy]")
_ACCENT = re.compile("[áéíóú]")
_STRESSED_BEFORE_LAST = re.compile(f"{_VOWEL}[ns]?$")
_ALWAYS_ACCENTED = re.compile("(?<=[csx]i)o(?=n$)")
_WITH_ACCENT, _WITHOUT = str.maketrans("aeiouïüy", "áéíóúíúí"), str.maketrans("áéíóú", "aeiou")
# By how much, in Zipf units, the accented word is commoner if the plain one only misspells it;
# and if it may be. `quedo` is a word, though `quedó` is six times as common in print.
_MISSPELLED, _MISSPELLED_VERB, _PERHAPS = 0.8, 1.3, 0.5


def pronounce(words: Sequence[str], find: Find) -> list[Guess]:
    return [Guess([_say(_ALWAYS_ACCENTED.sub("ó", word.replace("'", "")))]) for word in words]


def _say(word: str) -> bytes:
    if not _SOUNDED_VOWEL.search(word):
        return b"".join(_say(LETTER_NAMES[letter]) for letter in word)
    if word.endswith("mente") and len(word) > 9:
        return _weakened(_say(word[:-5])) + _say("mente")
    said = word
    for written, sound in _RULES:
        said = written.sub(sound, said)
    if not _ACCENT.search(said):
        vowels = [found.start() for found in _SOUNDED_VOWEL.finditer(said)]
        at = vowels[-2 if vowels[1:] and _STRESSED_BEFORE_LAST.search(word) else -1]
        said = said[:at] + said[at].translate(_WITH_ACCENT) + said[at + 1 :]
    return bytes(map(_CODES.__getitem__, said))


def _weakened(sounds: bytes) -> bytes:
    return PHONEMES.encode(PHONEMES.decode(sounds).replace("1", "2"))


def respellings(zipf: Frequencies) -> dict[str, Guess]:
    """Words as they are typed: without an accent, or without a last d (`verda'`)."""
    found = {word: Guess([_say(said)], full) for word, (said, full) in SHORT_FORMS.items()}
    letters = frozenset(LETTERS)
    for word, value in zipf.items():
        if word.endswith(("ad", "ud", "ted")) and len(word) > 4:
            plain, said = word[:-1], word[:-2] + word[-2].translate(_WITH_ACCENT)
        else:
            plain, said = word.translate(_WITHOUT), word
        if value < 2 or plain == word or plain in found or not letters.issuperset(word):
            continue
        commoner, variants = value - zipf.get(plain, 0), [_say(said), _say(plain)]
        is_verb = word.endswith(("ó", "é", "ad")) and not word.endswith(("ió", "dad", "tad"))
        if variants[0] == variants[1]:
            continue
        if commoner >= (_MISSPELLED_VERB if is_verb else _MISSPELLED):
            found[plain] = Guess(variants[: 1 + is_verb], word)
        elif commoner >= (-_PERHAPS if word in FUNCTION_WORDS else _PERHAPS):
            found[plain] = Guess(variants[::-1])
    return found
