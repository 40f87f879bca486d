"""Runs a trained model over a table, for its predictions or for its figures."""

from ...common.catalog.stages import READ, READ_IF_ANY, check_tables, write_rows_of
from ...common.contract.job import Job, Stage, lazily
from ...common.models.folder import ModelFolder
from .specs import EvaluateSpec, PredictSpec


def _check(spec: PredictSpec, inputs_ready: bool) -> None:
    if spec.text is not None and inputs_ready:
        ModelFolder(spec.model, "style")
    check_tables(spec, inputs_ready)


PREDICT = Job(
    summary="Predict with a trained model: a row per input row, with probabilities.",
    spec=PredictSpec,
    stages=[
        READ_IF_ANY,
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
