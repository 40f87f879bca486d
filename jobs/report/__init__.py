"""One HTML page about a table of scores."""

from ...common.batch.job.job import Job, Stage, lazily
from ...common.batch.storage.paths import is_local
from ...common.batch.tables.readers.sources import find_sources
from ...common.batch.tables.stages.definitions import all_sources, check_inputs
from ...common.batch.tables.writers.destination import (
    check_destination,
    check_spares,
    check_writable,
)
from .spec import ReportSpec


def _check(spec: ReportSpec, inputs_ready: bool) -> None:
    places = [one.place for one in find_sources(spec.inputs())] if inputs_ready else spec.inputs()
    if spec.out:
        check_spares(spec.out, places)
        if is_local(spec.out):
            check_writable(spec.out)
    for table in spec.tables():
        check_destination(table, places)
    check_inputs(spec, inputs_ready)


JOB = Job(
    summary="Write one page of rankings and charts about scores. It opens offline.",
    spec=ReportSpec,
    stages=[Stage("report", "cpu", lazily(__name__, ".work:write_report"), all_sources, True)],
    check=_check,
    isolated=False,
    verb="reported",
)
