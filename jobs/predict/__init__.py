"""Runs a trained model over a table, for its predictions or for its figures."""

from collections.abc import Iterable, Sequence

from ...common.catalog.stages import READ, check_tables, split_sources, write_rows_of
from ...common.contract.job import Context, Counts, Job, Json, Receipt, Stage, lazily
from ...common.models.folder import ModelFolder
from .specs import EvaluateSpec, PredictSpec


def _check(spec: PredictSpec, inputs_ready: bool) -> None:
    if spec.text is not None and inputs_ready:
        ModelFolder(spec.model, "style")
    check_tables(spec, inputs_ready)


def _split(spec: PredictSpec, earlier: Sequence[Receipt]) -> Iterable[Json]:
    return split_sources(spec, earlier) if spec.table else [{}]


def _read(spec: PredictSpec, part: Json, context: Context) -> Counts:
    if spec.table:
        return READ.work(spec, part, context)
    context.hand_on({"rows": 1})
    return Counts(1)


PREDICT = Job(
    summary="Predict with a trained model: a row per input row, with probabilities.",
    spec=PredictSpec,
    stages=[
        Stage("read", "cpu", _read, _split),
        Stage("predict", "cpu", lazily(__name__, ".predicting:predict")),
        write_rows_of("predict"),
    ],
    check=_check,
    verb="predicted",
    shown=["id", "predicted_*", "probability_*", "notes"],
)
EVALUATE = Job(
    summary="Compare a trained model's predictions with a table's own labels.",
    spec=EvaluateSpec,
    stages=[
        READ,
        Stage("predict", "cpu", lazily(__name__, ".evaluating:compare")),
        write_rows_of("predict", work=lazily(__name__, ".evaluating:write_figures")),
    ],
    check=check_tables,
    verb="judged",
)
