"""Where a Russian word is stressed, by the network and word lists of Silero Stress (MIT).

`tools/convert_russian_stress.py` makes the file. An accented spelling has its stressed vowel as a
capital, and `ё` wherever it is heard: `зелЁный`.
"""

import lzma
import re
from collections.abc import Sequence
from functools import cache
from math import inf
from pathlib import Path
from typing import NamedTuple

from safetensors.numpy import load_file

from .stress_exceptions import COMMONER, ONLY
from .stress_network import StressNetwork, predict

DATA = Path(__file__).with_name("stress.safetensors")
VOWEL = re.compile("[аеёиоуыэюя]")
_UNSTRESSED_YO = re.compile("(?:тр|четыр)ёх(?=.*[аеиоуыэюя])")
_POETIC_NOUN = re.compile("[еая](?=нь[еяюи](?:м|х|ми)?$)")  # `-енье` for `-ение`
# Print has too few nouns such as `долбоёб` for the network to have learnt them.
_OBSCENE_NOUN = re.compile("(?:(?<=..[аоъ])|(?<=[зн]а))е(?=б(?:[аыуе]|о[вм]|ами?|ыва.+)?$)")
# A second reading is kept if it trails by fewer logits than this for each Zipf step below `_SURE`.
_DOUBT, _SURE = 4.0, 4.2


class _Model(NamedTuple):
    network: StressNetwork
    exceptions: dict[str, str]
    listed: dict[str, str]  # of homographs, and our own: the readings, with spaces between


@cache
def _load_model() -> _Model:
    arrays = load_file(DATA)
    names = "exceptions", "homographs"
    exceptions, homographs = (lzma.decompress(arrays.pop(x).tobytes()).decode() for x in names)
    listed = _by_word(homographs)
    for word, reading in zip(map(plain, COMMONER), COMMONER, strict=True):
        listed[word] = " ".join(dict.fromkeys([reading, *listed.get(word, "").split()]))
    listed |= {plain(reading): reading for reading in ONLY}
    return _Model(StressNetwork(**arrays), _by_word(exceptions), listed)


def _by_word(lines: str) -> dict[str, str]:
    """Each line holds a word's readings."""
    words = plain(re.sub(" .*", "", lines))
    return dict(zip(words.splitlines(), lines.splitlines(), strict=True))


def is_listed(word: str) -> bool:
    """As a homograph, or with a reading of our own."""
    return word in _load_model().listed


def plain(accented: str) -> str:
    """The word as it is mostly written."""
    return accented.lower().replace("ё", "е")


def accent(word: str, at: int) -> str:
    return word[:at] + word[at].upper() + word[at + 1 :]


def accented_spellings(words: Sequence[str], zipfs: Sequence[float]) -> list[list[str]]:
    """Each word's readings, the likeliest first. The words are of small Russian letters."""
    model = _load_model()
    choices = predict(words, model.network).tolist()
    return [
        _readings(word, model, int(best), int(second), gap, zipf, int(yo))
        for word, zipf, (best, second, gap, yo) in zip(words, zipfs, choices, strict=True)
    ]


def _readings(
    word: str, model: _Model, best: int, second: int, gap: float, zipf: float, yo: int
) -> list[str]:
    if "ё" in word:
        is_prefix = _UNSTRESSED_YO.match(word) and best > word.rindex("ё")
        return [accent(word, best if is_prefix else word.rindex("ё"))]
    if word in model.listed:
        return model.listed[word].split()
    if best < 0:
        return [word]
    if (
        gap < _DOUBT * (_SURE - zipf)
        and (noun := _POETIC_NOUN.search(word))
        and noun.start() != best
    ):
        best, second = noun.start(), best
    if root := _OBSCENE_NOUN.search(word):
        best, yo, gap = root.start(), root.start(), inf
    found = [
        word[:at] + ("Ё" if at == yo else word[at].upper()) + word[at + 1 :]
        for at in ((best, second) if gap < _DOUBT * (_SURE - zipf) else (best,))
    ]
    if "Ённ" in found[0]:  # Older verse says `е` here, and rhymes it with `вселЕнной`.
        found.append(found[0].replace("Ё", "Е"))
    if exception := model.exceptions.get(word):
        return list(dict.fromkeys([exception, found[0]] if zipf < _SURE else [exception]))
    return found
