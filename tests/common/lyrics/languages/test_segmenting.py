import pytest
import wordfreq
from hypothesis import given
from hypothesis import strategies as st

from versemill.common.lyrics.languages.lexicon.segmenting import as_listed, segmented
from versemill.common.lyrics.text.songs import Lyrics

PIECES = "窓の 外で 雨が 降っている ｶﾀｶﾅ 、 。 「 ! ' ♪ ½ Ｌove Baby 12 창밖에 비가 내린다".split()


@pytest.mark.parametrize("code", ["ja", "ko"])
@given(st.lists(st.sampled_from([*PIECES, " ", "\u3000"])).map("".join))
def test_lines_are_cut_as_wordfreq_cuts_them(code, line):
    (found,) = segmented(Lyrics([line], [0]), code).lines
    assert found.split() == wordfreq.tokenize(line, code)


@pytest.mark.parametrize(
    ("code", "text"),
    [("sr", "абвгдђежзијклљмнњопрстћуфхцчџш noć"), ("ko", "창밖에 비가 oh")],
)
def test_words_are_spelled_as_wordfreq_lists_them(code, text):
    words = text.split()
    assert as_listed(words, code) == [wordfreq.lossy_tokenize(word, code)[0] for word in words]
