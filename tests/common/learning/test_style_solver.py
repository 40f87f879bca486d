import numpy as np
import pytest
from scipy import sparse
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from versemill.jobs.train_style.solver import fit_weights


@pytest.mark.parametrize(("classes", "strength"), [(3, 0.7), (10, 12), (20, 3)])
def test_it_finds_the_weights_that_scikit_learn_finds(classes, strength):
    rng = np.random.default_rng(classes)
    matrix = sparse.csr_array(rng.random((300, 900), np.float32) * (rng.random((300, 900)) < 0.02))
    labels = (matrix @ rng.normal(size=(900, classes))).argmax(axis=1)
    rows, worth = np.arange(50, 300), rng.uniform(0.2, 3, 250)
    ours = fit_weights(matrix, rows, labels[rows], strength * worth)

    with_intercept = sparse.hstack([matrix, np.ones((300, 1))], "csr")
    solver = LogisticRegression(C=strength, fit_intercept=False, tol=1e-8, max_iter=2000)
    theirs = solver.fit(with_intercept[rows], labels[rows], worth).coef_.T[:-1]
    assert np.linalg.norm(ours - theirs) < 0.1 * np.linalg.norm(theirs)
    found, wanted = (softmax(matrix[:50] @ one, axis=1) for one in (ours, theirs))
    assert np.abs(found - wanted).mean() < 0.01


def test_a_single_class_gets_no_weights():
    matrix = sparse.csr_array(np.eye(4, dtype=np.float32))
    assert not fit_weights(matrix, np.arange(4), np.zeros(4, np.int64), np.ones(4)).any()
