import pytest
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from harness import sample_songs
from versemill.common.lyrics.languages.detection.naive_bayes import rank


def test_the_cached_detector_answers_as_the_library_does():
    library = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    texts = [
        "",
        "?",
        "NOĆ JE DUGA",
        "Ноћ је дуга",
        "窓の外で雨が降っている",
        *(song["lyrics"] for song in sample_songs()),
    ]
    for text, found in zip(texts, rank(texts), strict=True):
        wanted = library.rank(text)
        assert [found] == rank([text])
        assert found[0][0] == wanted[0][0]
        assert dict(found) == pytest.approx(dict(wanted), abs=1e-4)
