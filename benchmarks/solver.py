"""Our solver for a style model's regression, beside scikit-learn's `LogisticRegression`.

Usage: solver.py CATALOG.csv

CATALOG has the columns genre and lyrics. Both solve for the songs' terms, on one thread.
"""

import sys
import time

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from versemill.common.learning.models.plain_songs import plain_songs
from versemill.common.learning.models.terms import Terms, fit_tfidf
from versemill.common.lyrics.text.tokens.corpus import intern
from versemill.jobs.train_style.solver import fit_weights

MOST_TERMS, STRENGTH = 100_000, 3.0

songs = pd.read_csv(sys.argv[1], dtype=str, keep_default_na=False)
corpus, labels = intern(plain_songs(songs.lyrics.tolist())), pd.factorize(songs.genre)[0]
counts = Terms.learn([corpus], MOST_TERMS).count(corpus).values()
matrix = sparse.hstack([fit_tfidf(block)[0] for block in counts], "csr")
rows, costs = np.arange(len(labels)), np.full(len(labels), STRENGTH)
fit_weights(matrix, rows[:50], labels[:50], costs[:50])
with threadpool_limits(1):
    start = time.process_time()
    ours = fit_weights(matrix, rows, labels, costs)
    middle = time.process_time()
    theirs = LogisticRegression(C=STRENGTH, max_iter=1000).fit(matrix, labels).coef_.T
    print(f"ours {middle - start:.2f} s, LogisticRegression {time.process_time() - middle:.2f} s")
print(f"the weights correlate {np.corrcoef(ours.ravel(), theirs.ravel())[0, 1]:.3f}")
