import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from versemill.common.lyrics.languages.detection.foreign_passages import other_runs
from versemill.common.lyrics.text.songs import Lyrics
from versemill.common.lyrics.text.tokens.corpus import intern

VOTES = {"the": -1, "night": -1, "is": -1, "noche": 2, "luna": 2, "oh": 0}


@given(st.lists(st.lists(st.sampled_from(list(VOTES)), min_size=1), min_size=1, max_size=4))
def test_a_word_is_in_a_foreign_passage_if_the_five_around_it_vote_so(songs):
    corpus = intern([Lyrics([" ".join(words)], [0]) for words in songs])
    votes = np.array([VOTES[word] for word in corpus.words])
    runs = other_runs(corpus, np.arange(len(songs)), (votes != 0).astype(np.int32), votes < 0)
    for song, words in enumerate(songs):
        around = (words[max(at - 2, 0) : at + 3] for at in range(len(words)))
        other = [w for w, near in zip(words, around, strict=True) if sum(map(VOTES.get, near)) > 0]
        tokens = runs.tokens[runs.first[song] :][: runs.token_counts[song]]
        distinct = runs.distinct[runs.first[song] :][: runs.distinct_counts[song]]
        assert [corpus.words[at] for at in tokens] == (other or words)
        assert sorted(distinct) == sorted(set(tokens))
        foreign = len(set(other) - {"oh"})
        own = sum(VOTES[word] < 0 for word in set(words) - set(other))
        assert runs.share[song] == foreign / max(foreign + own, 1)
