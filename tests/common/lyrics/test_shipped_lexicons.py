import runpy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from versemill.common.lyrics.languages.registry import LANGUAGES
from versemill.common.lyrics.languages.word_table import WordTable, word_arrays

TOOL = Path(__file__).parents[3] / "tools" / "build_lexicons.py"


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_lexicon_is_what_its_rules_give(code):
    tool = runpy.run_path(str(TOOL))
    assert tool["is_current"](*tool["built"](code)), f"run tools/build_lexicons.py {code}"


WORDS = st.lists(st.text("abя語🎵'", max_size=4), unique=True)


@given(WORDS, WORDS)
def test_a_table_finds_its_words_and_no_others(listed, others):
    table, asked = WordTable(word_arrays(list(map(str.encode, listed)))), others + listed
    wanted = [listed.index(word) if word in listed else -1 for word in asked]
    assert table.rows(asked).tolist() == list(map(table.row, asked)) == wanted
    assert table.words(table.rows(listed)) == listed
