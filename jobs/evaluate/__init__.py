"""Measures a trained model against a table's own labels."""

from ...common.catalog.stages import READ, check_tables, write_rows_of
from ...common.contract.job import Job, Stage, lazily
from .spec import EvaluateSpec

JOB = Job(
    summary="Compare a trained model's predictions with a table's own labels.",
    spec=EvaluateSpec,
    stages=[
        READ,
        Stage("predict", "cpu", lazily(__name__, ".work:compare")),
        write_rows_of("predict", work=lazily(__name__, ".work:write_metrics")),
    ],
    check=check_tables,
    verb="judged",
)
