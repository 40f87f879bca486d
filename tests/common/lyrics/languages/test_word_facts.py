import numpy as np

from versemill.common.lyrics.languages.lexicon.file_format import Word, pack
from versemill.common.lyrics.languages.lexicon.lexicon import Guess, Lexicon
from versemill.common.lyrics.languages.lexicon.word_facts import WordFacts


def lexicon_of(*words):
    return Lexicon(pack(dict.fromkeys(words, Word([b"\x42"]))), lambda *_: Guess([]))


def test_listed_words_are_found_out_once_per_machine_and_others_once_per_process(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("VERSEMILL_CACHE", str(tmp_path))
    asked, words = [], ["three", "new", "a", "unwanted", "to"]

    def lengths(some):
        asked.extend(some)
        return [100 * len(word) for word in some]

    def found(facts, lexicon):
        wanted = np.array([True, True, True, False, False])
        return facts.by_word(words, wanted, lexicon, lexicon.listed(words)).tolist()

    lexicon, facts = lexicon_of("a", "to", "three"), WordFacts("lengths", lengths)
    assert found(facts, lexicon) == found(facts, lexicon) == [500, 300, 100, 0, 0]
    assert asked == ["a", "three", "to", "new"]
    assert found(WordFacts("lengths", lengths), lexicon) == [500, 300, 100, 0, 0]
    assert asked[4:] == ["new"]
    assert found(facts, lexicon_of("new", "other")) == [500, 300, 100, 0, 0]
