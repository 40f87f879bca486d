"""Sounds as bytes: one byte per phoneme, with a vowel's stress in its two low bits."""

CONSONANTS = "- P B T D K G CH JH F V TH DH S Z SH ZH HH M N NG L R W Y".split()  # 0 is none
VOWELS = "AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW".split()
FIRST_VOWEL = 64
UNSTRESSED, SECONDARY, PRIMARY = range(3)
BETWEEN_VARIANTS = b"\x1f"

# ARPAbet marks primary stress 1 and secondary 2.
_STRESS_MARKS = {"0": UNSTRESSED, "2": SECONDARY, "1": PRIMARY}
CODES = {name: code for code, name in enumerate(CONSONANTS) if code} | {
    name + mark: FIRST_VOWEL + 4 * index + stress
    for index, name in enumerate(VOWELS)
    for mark, stress in _STRESS_MARKS.items()
}
_NAMES = {code: name for name, code in CODES.items()}
_DROP_STRESS = bytes(code & ~3 if code >= FIRST_VOWEL else code for code in range(256))
_NOT_VOWELS = bytes(range(FIRST_VOWEL))


def encode(arpabet: str) -> bytes:
    return bytes(CODES[name] for name in arpabet.split())


def decode(sounds: bytes) -> str:
    return " ".join(_NAMES[code] for code in sounds)


def without_stress(sounds: bytes) -> bytes:
    return sounds.translate(_DROP_STRESS)


def vowels_of(sounds: bytes) -> bytes:
    return sounds.translate(None, _NOT_VOWELS)


def has_primary(sounds: bytes) -> bool:
    return any(code & PRIMARY for code in vowels_of(sounds))


def with_primary(sounds: bytes) -> bytes:
    """Entries without primary stress get it on their first full vowel."""
    if has_primary(sounds):
        return sounds
    vowels = [index for index, code in enumerate(sounds) if code >= FIRST_VOWEL]
    index = max(
        vowels, key=lambda index: (sounds[index] & 3, sounds[index] != CODES["AH0"], -index)
    )
    return sounds[:index] + bytes([sounds[index] & ~3 | PRIMARY]) + sounds[index + 1 :]
