"""The part that prepares a table, has the ensemble trained on it, and evaluates it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa

from ...common.batch.job.job import Json
from ...common.batch.tables.batches import rejecting
from ...common.batch.tables.layout import plain
from ...common.errors import InputError
from ...common.learning.models.folder import ModelRecord, Target
from ...common.learning.models.labels import as_classes, class_key
from ...common.learning.models.predictions import predicted_column
from ...common.learning.models.tracks_columns import Column, network_inputs
from ...common.learning.models.tracks_model import TracksModel
from ...common.learning.training.card import Card
from ...common.learning.training.folds import assign_folds, linked_groups
from ...common.learning.training.metrics import Metrics, baseline_warning, metrics_for
from ...common.learning.training.subprocess import train_in_subprocess
from ...common.learning.training.workspace import Workspace, training_part
from ...common.runtime.arrays import Array
from .columns import learn_column
from .spec import TracksSpec

_TEST_ONE_IN, _FOLDS = 5, {"trial": 4, "final": 8}
_FEWEST_ROWS, _FEWEST_ARTISTS = 20, 50


@training_part
def train(spec: TracksSpec, workspace: Workspace) -> tuple[ModelRecord, Card]:
    def screen(chunk: pa.Table) -> pa.Table:
        columns = (chunk[plain(spec.sources(name)[0])].to_pylist() for name in spec.targets)
        is_bare = [not any(map(class_key, cells)) for cells in zip(*columns, strict=True)]
        return rejecting(chunk, np.array(is_bare, bool), f"no {' or '.join(spec.targets)}")

    roles = list(spec.layout().roles)
    table = pa.concat_tables(rows.select(roles) for rows in workspace.rows(screen, _FEWEST_ROWS))
    groups, together = _groups(spec, table)
    is_test = assign_folds(groups, _TEST_ONE_IN, spec.seed) == 0
    trial, _ = _fit(spec, table.filter(~is_test), groups[~is_test], workspace, "trial")
    metrics = _evaluate(trial, table.filter(is_test), workspace)
    for log in workspace.model.glob("events.*"):
        log.unlink()
    record, training = _fit(spec, table, groups, workspace, "final")
    card = Card(
        title=f"Tracks model for {', '.join(spec.targets)}",
        data=[],
        split=[
            f"The figures are of a trial on a 60/20/20 split, with {is_test.sum():,} test rows "
            f"on which nothing was fitted. {together}",
            "The model was then trained anew on all rows. Each of its networks was validated "
            f"on one row in {_FOLDS['final']}, which it did not learn from.",
        ],
        metrics=metrics,
        warning=baseline_warning(metrics.values()),
        notes=list(_unreadable(record, table)),
        training=training,
        tables={"Columns": [["column", "role", "kind"], *_kinds(record)]},
    )
    return record, card


def _fit(
    spec: TracksSpec, rows: pa.Table, groups: Array, workspace: Workspace, name: str
) -> tuple[ModelRecord, Json]:
    inputs = [learn_column(spec, column, rows, False) for column in spec.input_columns]
    outputs = [learn_column(spec, column, rows, True) for column in spec.targets]
    targets, values = zip(*(_target(column, rows) for column in outputs), strict=True)
    arrays: dict[str, Any] = network_inputs(inputs, [column.read(rows) for column in inputs])
    arrays["folds"] = assign_folds(groups, _FOLDS[name], spec.seed)
    np.savez(workspace.data / "rows.npz", targets=np.column_stack(values), **arrays)
    settings = spec.model_dump(include={"epochs", "learning_rate", "seed"})
    for role, columns in (("inputs", inputs), ("targets", outputs)):
        settings[role] = [column.model_dump() for column in columns]
    training = train_in_subprocess(
        f"{__package__}.task:train", settings, spec.device, workspace, name
    )
    for target, weights in zip(targets, training["class_weights"], strict=True):
        target.class_weights = weights
    return ModelRecord(kind="tracks", targets=list(targets), settings=settings), training


def _evaluate(record: ModelRecord, rows: pa.Table, workspace: Workspace) -> dict[str, Metrics]:
    model, metrics = TracksModel(record, workspace.read), {}
    outputs = zip(model.targets, model.outputs, model.predict(rows).values, strict=True)
    for target, column, predicted in outputs:
        one = metrics_for(target)
        one.add(as_classes(column.truth(rows), target), predicted_column(target, predicted))
        if one.rows:
            metrics[f"test, {target.name}"] = one
    return metrics


def _groups(spec: TracksSpec, table: pa.Table) -> tuple[Array, str]:
    """Groups of rows that must stay on one side of a split, and a sentence for the card."""
    roles = [role for role in spec.layout().required if role != "id"]
    keys: list[list[Any]] = [table["id"].to_pylist()]
    keys.append(list(zip(*table.select(roles).to_pydict().values(), strict=True)))
    artists = list(map(class_key, table["artist"].to_pylist()))
    # With few columns, different tracks are equal by chance.
    keys = keys if len(set(keys[1])) > 0.9 * len(table) else keys[:1]
    by_artist = "artist" not in roles and len(set(artists)) >= _FEWEST_ARTISTS
    groups = linked_groups(*keys, *[artists] * by_artist)
    if np.bincount(groups).max() > len(table) / _TEST_ONE_IN:
        groups, by_artist = np.arange(len(table)), False
    together = "An artist's tracks stay on one side." if by_artist else "They were drawn at random."
    return groups, together


def _target(column: Column, rows: pa.Table) -> tuple[Target, Array]:
    """The target, and its values as the network learns them: NaN where they are unknown."""
    values = column.read(rows).values
    if column.categories is None:
        low, high = column.quantiles[0], column.quantiles[-1]
        if low == high:
            raise InputError(f"the target {column.name} has a single value, {low:g}")
        target = Target(name=column.name, usual=float(np.nanmean(values)))
        return target, ((values - low) / (high - low)).astype(np.float32)
    counts = np.bincount(values[values >= 0], minlength=1)
    if np.count_nonzero(counts) < 2:
        raise InputError(f"the target {column.name} has a single class: a model needs two or more")
    usual = column.categories[counts.argmax()]
    target = Target(name=column.name, classes=column.categories, usual=usual)
    return target, np.where(values >= 0, values, np.nan).astype(np.float32)


def _unreadable(record: ModelRecord, table: pa.Table) -> Iterator[str]:
    for one in (*record.settings["inputs"], *record.settings["targets"]):
        column = Column(**one)
        is_number = column.categories is None or column.edges
        if is_number and (count := column.read(table).unusable.sum()):
            yield f"{column.source} counts as missing in {count:,} rows with no usable number."


def _kinds(record: ModelRecord) -> Iterator[list[str]]:
    for role in ("input", "target"):
        for column in record.settings[f"{role}s"]:
            names = column["categories"]
            yield [column["name"], role, "number" if names is None else f"{len(names)} categories"]
