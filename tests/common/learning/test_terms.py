import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from versemill.common.learning.models.terms import apply_tfidf, fit_tfidf


@given(st.integers(0, 1000), st.integers(1, 9), st.integers(0, 9))
def test_predicting_weighs_terms_as_scikit_learn_did_in_training(seed, songs, terms):
    counts = np.random.default_rng(seed).poisson(0.7, (songs, terms)).astype(np.float32)
    trained, idf = fit_tfidf(sparse.csr_array(counts))
    assert np.allclose(apply_tfidf(sparse.csr_array(counts), idf).toarray(), trained.toarray())
