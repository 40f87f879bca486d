"""Convert the accentor of `silero-stress` (MIT) to arrays, and write them into the package.

Needs the `train` extra and `pip install --no-deps silero-stress==1.5`. The package's model for
homographs needs torch and is left out; only its list is taken.
"""

import lzma
import re
from importlib.metadata import distribution

import numpy as np
from safetensors.numpy import save_file

from versemill.common.lyrics.languages.russian.stress import DATA, VOWEL, accent, plain
from versemill.common.lyrics.languages.russian.stress_network import BASE, TO_NUMBERS

LAYERS = {"first": 0, "second": 2, "third": 4, "output": 6}


def network_arrays(model) -> dict[str, np.ndarray]:
    state = {name: value.numpy() for name, value in model.state_dict().items()}
    rows = {}
    for gram, row in model.embedding.ngram_dict.items():
        if all(ord(letter) in TO_NUMBERS for letter in gram):
            rows[int(np.polyval(list(gram.translate(TO_NUMBERS).encode()), BASE))] = row
    grams = sorted(rows)
    # The vectors were quantised to bytes. They are kept so, and the first layer undoes it.
    scale, zero = float(model.scale), float(model.zero_point)
    vectors = np.rint(state["embedding.weight"][[rows[gram] for gram in grams]] / scale + zero)
    arrays = {"grams": np.array(grams, np.int32), "vectors": vectors.astype(np.int8)}
    for name, number in LAYERS.items():
        heads = []
        for head in ("stress_clf", "yo_clf"):
            weight, bias = (state[f"{head}.{number}.{part}"] for part in ("weight", "bias"))
            if name == "first":
                weight, bias = weight * scale, bias - weight.sum(1) * scale * zero
            heads.append(np.vstack([weight.T, bias]))
        heads[1] = np.pad(heads[1], [(0, 0), (0, heads[0].shape[1] - heads[1].shape[1])])
        arrays[name] = np.ascontiguousarray(heads, np.float32)
    return arrays


def with_capital(marked: str) -> str:
    """The package writes a plus before the stressed vowel."""
    return re.sub(r"\+(.)", lambda vowel: vowel[1].upper(), marked.lower())


def exceptions(accentor) -> list[str]:
    return [
        accent(word if yo < 0 else f"{word[:yo]}ё{word[yo + 1 :]}", at)
        for word, (at, yo) in sorted(accentor.accentor.exceptions.items())
        if "ё" not in word and VOWEL.match(word, at)
    ]


def homographs(accentor) -> list[str]:
    """The reading that the n-gram network prefers comes first."""
    ranked = []
    for word, marked in sorted(accentor.homosolver.homodict.items()):
        preferred = with_capital(accentor.accentor(word))
        readings = sorted(map(with_capital, marked), key=lambda one: one != preferred)
        if set(map(plain, readings)) == {word}:
            ranked.append(" ".join(readings))
    return ranked


def main() -> None:
    from silero_stress import load_accentor

    accentor = load_accentor()
    arrays = network_arrays(accentor.accentor.model)
    lists = {"exceptions": exceptions(accentor), "homographs": homographs(accentor)}
    for name, entries in lists.items():
        arrays[name] = np.frombuffer(lzma.compress("\n".join(entries).encode()), np.uint8)
    licence = distribution("silero-stress").read_text("licenses/LICENSE")
    save_file(arrays, DATA, {"format": "1", "credit": "Silero Stress 1.5", "licence": licence})


if __name__ == "__main__":
    main()
