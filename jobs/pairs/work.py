"""The part of `pairs` that has Dask draw the partitions, and writes them in order."""

import json
from collections.abc import Iterator
from math import ceil
from typing import Any

import numpy as np
import pyarrow as pa

from ...common.batch.job.dask_map import map_in_order
from ...common.batch.job.facts import Facts
from ...common.batch.job.job import Context, Counts, Json
from ...common.batch.tables.readers.sources import Source
from ...common.batch.tables.stages.output import check_rejects, output_facts, output_place
from ...common.batch.tables.writers.publish import publishing
from ...common.errors import InputError
from ...common.runtime.kernel import Ints
from .buckets import KINDS, MULTI_WORD, SHARES, SIZE, PairSpace, build_space
from .links import read_groups
from .sampling import POSITIVE_SHARES, Partition, apportion, buckets_of, capacities, draw_partition
from .spec import PairsSpec

_RHYMES_PER_PARTITION = 125_000
_FEWEST_FOR_SHARES = 10  # With fewer rhymes in a split, keeping its share would empty the others.
_SCHEMA = pa.schema(
    {"a": "string", "b": "string", "rhyme": "int8", "kind": "string", "split": "string"}
)


def build_pairs(spec: PairsSpec, part: Json, context: Context) -> Counts:
    sources = [Source(*fields) for fields in part["sources"]]
    groups = read_groups(spec, sources)
    for source in sources:
        source.check_unchanged()
    rejected = sum(map(len, groups.rejects))
    check_rejects(spec, context, groups.rows, rejected, iter(groups.rejects))
    if not len(groups.links):
        raise InputError("the groups hold no rhymes")
    space = build_space(groups, spec.seed, by_words=spec.split == "words")
    texts, tally = pa.array(groups.words), np.zeros((len(SHARES), len(KINDS)), np.int64)

    def tables(client: Any) -> Iterator[pa.Table]:
        partitions = map(tuple, _partitions(spec, space))
        for rows in map_in_order(client, _draw, list(space), partitions, context):
            a, b, kind, split = rows.T.copy()
            tally.ravel()[:] += np.bincount(split * len(KINDS) + kind, minlength=tally.size)
            columns = [texts.take(a), texts.take(b), (kind <= MULTI_WORD).astype(np.int8)]
            columns += [pa.array(KINDS).take(kind), pa.array(list(SHARES)).take(split)]
            yield pa.table(columns, schema=_SCHEMA)

    def summary() -> dict[str, dict[str, int]]:
        counts = (dict(zip(KINDS, row, strict=True)) for row in tally.tolist())
        return dict(zip(SHARES, counts, strict=True))

    def footer() -> dict[str, str]:
        return {"versemill.summary": json.dumps(summary())}

    out = output_place(spec, context)
    with context.dask() as client, publishing(out, rejected) as draft:
        draft.write(tables(client), _SCHEMA, groups.rejects, footer)
        if not tally.any():
            raise InputError("the groups give no pairs: add words, or pass --split rows")
        draft.written = written = int(tally.sum())
        draft.summary = summary()
        context.check_cancelled()
    report = [
        f"{split}: {sum(counts.values()):,} rows; "
        + ", ".join(f"{count:,} {kind}" for kind, count in counts.items())
        for split, counts in draft.summary.items()
    ]
    if written < spec.rows:
        report.append(
            f"The groups give {written:,} of the {spec.rows:,} rows asked for, in equal halves."
        )
    facts: Facts = {"report": report, "summary": draft.summary, "rows_in": groups.rows}
    return Counts(written, rejected, output_facts(out, _SCHEMA, rejected) | facts)


def _partitions(spec: PairsSpec, space: PairSpace) -> Iterator[Partition]:
    shares = list(SHARES.values())
    pools = [
        [buckets_of(space, pool, kind) for kind in POSITIVE_SHARES]
        for pool in range(len(shares) if spec.split == "words" else 1)
    ]
    most = [sum(int(buckets[:, SIZE].sum()) for buckets in kinds) for kinds in pools]
    total = min(spec.rows // 2, sum(most))
    if len(pools) > 1 and min(most) >= _FEWEST_FOR_SHARES:
        total = min(total, *(int(count / share) for count, share in zip(most, shares, strict=True)))
    wanted = apportion(total, shares, most if len(pools) > 1 else [total] * len(shares))
    for pool, kinds in enumerate(pools):
        left = [count * (len(pools) == 1 or split == pool) for split, count in enumerate(wanted)]
        count = ceil(sum(left) / _RHYMES_PER_PARTITION)
        owned = np.sum([capacities(buckets, count) for buckets in kinds], axis=0) if count else []
        for number, size in enumerate(apportion(sum(left), [1] * count, list(map(int, owned)))):
            rhymes = apportion(size, [rest or 1e-9 for rest in left], left)
            left = [rest - taken for rest, taken in zip(left, rhymes, strict=True)]
            yield Partition(pool, number, count, rhymes, spec.seed, spec.hard)


def _draw(arrays: list[Any], partition: tuple[Any, ...]) -> Ints:
    return draw_partition(PairSpace(*arrays), Partition(*partition))
