"""Which terms set a group apart, after Monroe, Colaresi and Quinn (2008), "Fightin' Words".

docs/internals/words.md has the formula, and the reasons for the prior's weight.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..runtime.arrays import Array

PRIOR_WEIGHT = 0.001  # of the catalog's own counts
_FEWEST_OUTSIDE = 0.5  # songs


def distinctive(
    counts: pa.Table, catalog: pa.Table, song_shares: Array, above: float = -np.inf
) -> pa.Table:
    """`counts` with a `score`, in the order of the groups, and each one's most distinctive first.

    `counts` has all terms of some groups. `catalog` counts their songs and all others as one group.
    `song_shares` has each group's share of those songs. Only the scores `above` a bound are kept.
    """
    group, own = np.asarray(counts["group"]), np.asarray(counts["songs"], float)
    in_catalog = np.asarray(catalog["songs"], float)
    everywhere = in_catalog[np.asarray(pc.index_in(counts["term"], catalog["term"]), np.int64)]
    size = np.bincount(group, own)[group]
    rest = in_catalog.sum() - size
    # Nearly every song has `the`, so it is a larger part of a short song's distinct words.
    # Songs that are shorter than the rest therefore count as if they were as long.
    share = song_shares[group]
    size = np.maximum(size, rest * share / np.maximum(1 - share, 1e-9))
    z = np.where(rest > 0, _z_scores(own, size, everywhere - own, rest), 0)
    # What only one song has is that song's, and not the group's.
    score = np.where(own > 1, z, np.minimum(z, 0)).round(4) + 0
    scored = counts.append_column("score", [score]).append_column("z", [z]).filter(score > above)
    keys = [("group", "ascending"), ("score", "descending"), ("z", "descending")]
    return scored.sort_by([*keys, ("term", "ascending")]).drop_columns("z")


def _z_scores(own: Array, size: Array, others: Array, rest: Array) -> Array:
    """The log-odds of terms in a group less those in the rest, over the standard error."""
    prior, prior_total = PRIOR_WEIGHT * (own + others), PRIOR_WEIGHT * (size + rest)
    # With the prior alone, a term that nobody else has would get a huge error, and a low score.
    inside, outside = own + prior, np.maximum(others, _FEWEST_OUTSIDE) + prior

    def log_odds(count: Array, total: Array) -> Array:
        return np.asarray(np.log(count / np.maximum(total + prior_total - count, 1)))

    difference = log_odds(inside, size) - log_odds(outside, rest)
    return np.asarray(difference / np.sqrt(1 / inside + 1 / outside))


def first_of_each(ranked: pa.Table, most: int) -> pa.Table:
    """The first rows of each group."""
    group = np.asarray(ranked["group"])
    return ranked.filter(np.arange(len(group)) - np.searchsorted(group, group) < most)
