"""The parts of `recommend`: one fits a method, and the others each rank a block of listeners."""

import json
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from ...common.batch.job.facts import Facts
from ...common.batch.job.job import Context, Counts, Json
from ...common.batch.tables.batches import REJECTS, load_table, save_rows, save_table
from ...common.batch.tables.part_files import ROWS
from ...common.errors import InputError
from .blocks import as_column, as_matrix, load_shared, plays_of, save_block
from .content import ContentModel
from .evaluation import evaluate
from .explanations import explain
from .fitting import Fitter
from .given_profiles import given_for, read_profiles
from .holdout import Scenario
from .inputs import InputTables
from .items import Items, read_items
from .plays import BLOCK_USERS, Listeners, Plays, read_plays
from .profiles import PROFILE, WEIGHT
from .ranker import BY_PROFILE, ListenerData, Ranker, RankerSettings
from .specs import Method, RecommendSpec
from .tuning import Tuner

_ITEMS = "items.parquet"
_MOST_LISTENERS, _MOST_PLAYS = 100_000, 5_000_000  # that a method is fitted on
_ROWS_PER_PART = 500_000


def prepare(spec: RecommendSpec, part: Json, context: Context) -> Counts:
    inputs, listeners = InputTables(spec, part, context), Listeners()
    items = read_items(inputs, context)
    if spec.new_only or spec.profiles or spec.method in (*BY_PROFILE, "content"):
        items.require_features()
    with tempfile.TemporaryDirectory(prefix="versemill-") as folder:
        context.report("reading the plays")
        spill = read_plays(inputs, items.ids, listeners, Path(folder))
        counts = inputs.close()
        given = spec.profiles and read_profiles(inputs, items.names, listeners, Path(folder))
        ids = listeners.ids()
        plays = Plays(spill, len(ids), len(items.ids))
        facts = _fit(spec, items, plays, context)
        context.report("")
        size = max(_ROWS_PER_PART // spec.k, 1)
        for number, block in enumerate(() if spec.evaluate else plays.blocks()):
            name, users = f"{number:06}.parquet", block.shape[0]
            more = given_for(given, number, users) if given else {}
            save_block(context, name, ids[number * BLOCK_USERS :][:users], block, more)
            for first in range(0, users, size):
                rows = min(size, users - first)
                context.hand_on({"part": context.key, "file": name, "first": first, "rows": rows})
    return counts._replace(facts=facts)


def _fit(spec: RecommendSpec, items: Items, plays: Plays, context: Context) -> Facts:
    by_item = plays.listeners_by_item()
    if not by_item.any():
        raise InputError("the plays hold no count above 0")
    sample = plays.sample(min(_MOST_LISTENERS, _MOST_PLAYS * plays.users // by_item.sum() + 1))
    content = ContentModel(items.blocks, np.bincount(sample.indices, minlength=plays.items) > 0)
    if spec.evaluate:
        save_table(metrics := evaluate(sample, items, content, spec, context), context.file(ROWS))
        return {"rows_out": len(metrics)}
    if spec.new_only and by_item.all():
        raise InputError("--new-only finds nothing to rank: every item has plays")
    settings, report = _choose(spec, items, sample, content, context)
    context.report(f"fitting {settings.describe()}")
    ranker = Fitter(sample, by_item, items.named, content).fit(settings)
    matrices = {"vectors": ranker.vectors, "axes": ranker.axes}
    matrices["features"] = items.named if spec.explain else None
    columns = {name: as_column(rows) for name, rows in matrices.items() if rows is not None}
    columns |= {"id": items.ids, "is_candidate": (by_item == 0) | (not spec.new_only)}
    population = None if ranker.population is None else ranker.population.tolist()
    about = {"settings": settings._asdict(), "population": population, "names": items.names}
    save_table(pa.table(columns, metadata={"ranker": json.dumps(about)}), context.file(_ITEMS))
    return {"rows_out": 0, "report": report}


def _choose(
    spec: RecommendSpec, items: Items, plays: csr_array, content: ContentModel, context: Context
) -> tuple[RankerSettings, list[str]]:
    """The tuned settings of the best method allowed, and lines that tell the user so."""
    if spec.method in ("popular", *BY_PROFILE):
        return RankerSettings(method=spec.method, weights=spec.weights), []
    methods: list[Method] = ["hybrid", "collaborative", "content", "weighted", "cosine", "popular"]
    if spec.method != "auto":
        methods = [spec.method]
    elif spec.profiles or spec.new_only:
        methods = methods[3 if spec.profiles else 2 : -1]
    elif not items.names:
        methods = ["collaborative", "popular"]
    tuner = Tuner(plays, items.named, content, spec, context)
    scenario: Scenario = "cold" if spec.new_only else "warm"
    tuned = [tuner.tuned(method, scenario, tuple(items.blocks)) for method in methods]
    best = tuner.best(tuned, scenario)
    metrics = ", ".join(f"{one.method} {tuner.ndcg(one, scenario):.3f}" for one in tuned)
    return best, [f"Chose {best.describe()}.", f"nDCG@10 on held-out plays: {metrics}."]


def rank_block(spec: RecommendSpec, piece: Json, context: Context) -> Counts:
    items = load_shared(context, piece["part"], _ITEMS)
    block = load_table(context, piece["part"], piece["file"]).slice(piece["first"], piece["rows"])
    about = json.loads(items.schema.metadata[b"ranker"])

    def matrix(table: pa.Table, name: str) -> Any:
        return as_matrix(table[name]) if name in table.column_names else None

    population = about["population"] and np.array(about["population"])
    fitted = matrix(items, "vectors"), matrix(items, "axes"), population
    ranker = Ranker(RankerSettings(**about["settings"]), *fitted)
    plays = plays_of(block, len(items))
    listeners = ListenerData(plays, matrix(block, PROFILE), matrix(block, WEIGHT))
    lists, scores = ranker.rank(listeners, np.flatnonzero(items["is_candidate"]), spec.k)
    user, place = np.nonzero(lists >= 0)
    columns = {
        "user_id": block["id"].take(user),
        "item_id": items["id"].take(lists[user, place]),
        "rank": place + 1,
        "score": scores[user, place],
    }
    if spec.explain:
        features = matrix(items, "features")
        columns |= explain(ranker, listeners, lists, features, about["names"], items["id"])
    save_rows(context, pa.table(columns), REJECTS.empty_table())
    return Counts(len(block), 0, {"rows_out": len(user)})
