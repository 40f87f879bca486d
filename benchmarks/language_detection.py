"""What scoring costs with our tables of py3langid's model, and with the library itself.

Usage: language_detection.py CATALOG.csv
"""

import json
import resource
import subprocess
import sys
import time
import zlib
from functools import cache

import pandas as pd


def use_library() -> None:
    from versemill.common.lyrics.languages.detection import phrases, songs

    @cache
    def library():
        from py3langid.langid import MODEL_FILE, LanguageIdentifier

        return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)

    def glance(text):
        stride = max(len(text) // 6, 50)
        snippets = (text[start : start + 50] for start in range(0, len(text), stride))
        return library().classify(" ".join(snippets).lower())

    songs.glance = lambda texts: list(map(glance, texts))
    songs.rank = phrases.rank = lambda texts, most=None: [library().rank(x)[:most] for x in texts]


def measure(catalog: str, detector: str) -> dict[str, float]:
    """Processor time and memory of a fresh process, as each worker is."""
    lyrics = pd.read_csv(catalog, dtype=str, keep_default_na=False).lyrics.tolist()
    start = time.process_time()
    import versemill

    if detector == "library":
        use_library()
    batches = (versemill.score(lyrics[at : at + 500]) for at in range(0, len(lyrics), 500))
    languages = " ".join(str(code) for scores in batches for code in scores.language)
    return {
        "seconds": round(time.process_time() - start, 2),
        "peak_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
        "checksum_of_languages": zlib.crc32(languages.encode()),
    }


if __name__ == "__main__":
    if sys.argv[2:]:
        print(json.dumps({"detector": sys.argv[2]} | measure(*sys.argv[1:])))
    else:
        for detector in ["ours", "library"] * 2:
            subprocess.run([sys.executable, __file__, sys.argv[1], detector], check=True)
