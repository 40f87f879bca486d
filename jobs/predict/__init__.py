"""Runs a trained model over a table."""

from ...common.batch.job.job import Job, Stage, lazily
from ...common.batch.tables.stages.definitions import READ_IF_ANY, check_tables, write_rows_of
from ...common.errors import InputError
from ...common.learning.models.folder import ModelFolder
from .spec import PredictSpec


def _check(spec: PredictSpec, inputs_ready: bool) -> None:
    if spec.text is not None and inputs_ready:
        ModelFolder(spec.model, "style")
    if spec.explain and inputs_ready and ModelFolder(spec.model).record.kind == "rhyme":
        raise InputError("--explain needs a style or tracks model: a rhyme model has no features")
    check_tables(spec, inputs_ready)


JOB = Job(
    summary="Predict with a trained model: a row per input row, with probabilities.",
    spec=PredictSpec,
    stages=[
        READ_IF_ANY,
        Stage("predict", "cpu", lazily(__name__, ".work:predict")),
        write_rows_of("predict"),
    ],
    check=_check,
    isolated=False,
    verb="predicted",
    shown=["id", "predicted_*", "probability_*", "because_*", "notes"],
)
