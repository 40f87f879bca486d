import pytest
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from harness import sample_songs
from versemill.common.lyrics.languages.langid import load_detector


def test_the_cached_detector_answers_as_the_library_does():
    library = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    for text in ["", "?", "窓の外で雨が降っている", *(song["lyrics"] for song in sample_songs())]:
        (code, confidence), wanted = load_detector().classify(text), library.classify(text)
        assert (code, confidence) == (wanted[0], pytest.approx(wanted[1], abs=1e-4))
