"""Signs, abbreviations and initialisms, and how they are said."""

from ...text.lazy import lazy
from .phonemes import encode
from .word_lists import LETTER_NAMES

SIGN_NAMES = {"&": "and", "+": "plus", "=": "equals", "@": "at", "%": "percent"} | {
    "$": "dollars",
    "£": "pounds",
    "€": "euros",
    "w/": "with",
    "w/o": "without",
}
# Each is said as these other words, whatever the dictionary has.
ABBREVIATIONS = {
    written: said.split("/")
    for written, said in map(
        str.split,
        """
    dr doctor/drive, st street/saint, jr junior, vs versus, ft feet, mt mount, lb pound, lbs pounds,
    km kilometers, kg kilos, hr hour, hrs hours, yrs years, sgt sergeant, lt lieutenant, ii two,
    iii three, ppl people, pls please, plz please, thx thanks, bby baby, tho though, rd road
    """.split(","),
    )
}
# Said letter by letter, though they or their plurals look like words or other initials.
INITIALISMS = frozenset(
    """
    aarp abc ac aclu adhd ak aka amg apb api ar atl atm bmw cd ceo cia dea diy dj doa dui dvd dwi
    ebt edm ekg emi ems emt eod ep epa esp espn eta faq fda fyi ged gop hiv ibm icu idk ig imo ios
    iou ipa iq irl irs iv lapd lol lp mc mvp naacp ny nyc nypd nyu oc ocd og oj omg ovo pj pov roi
    rv sos suv tv uae uav ucla ufc ufo uk upn url usa usb usc ussr uv vip wwe xo xoxo yg ymca ysl
    """.split()
)
# These look like initials, but their letters are not named.
UNSPELLED = {"shh": "SH AH0", "sh": "SH AH0", "psst": "P S AH0 T", "tsk": "T IH1 S K"} | {
    "pfft": "P F AH0 T",
    "brr": "B ER1",
    "grr": "G ER1",
    "asap": "EY1 S AE2 P",
}

_LETTERS = {letter: encode(name) for letter, name in LETTER_NAMES.items()}
_ONSET = r"[bcfgkps]l|[bcdfgkptvw]r|[cdgkprstwz]h|s[ckmnptqw]|[bdgkt]w|[gk]n|ts|."
_CODA = r"[hlmnrw].|(.)\1|ck|[cgpst]h|[cfps]t|s[kp]|.[sz]|."
_SAYABLE = lazy(f"(?:{_ONSET})?[aeiouy]+(?:{_CODA}|.[aeiouy])?")
_LONGEST_INITIALISM = 3


def spelled(letters: str) -> bytes:
    return b"".join(_LETTERS.get(letter, b"") for letter in letters)


def is_initialism(unknown_word: str) -> bool:
    """Short, and with consonants that no English syllable joins: `gta`, `amg`."""
    is_short = len(unknown_word) <= _LONGEST_INITIALISM and unknown_word.isalpha()
    return is_short and not _SAYABLE.fullmatch(unknown_word)
