"""The `versemill` command."""

import gc
import io
import logging
import os
import sys
from typing import Annotated

import typer

from ..common.errors import VersemillError
from ..workers.version import code_version
from . import run_commands as runs
from .doctor import doctor
from .job_commands import add_job_commands
from .label_command import label
from .terminal import ShowOnce, say, warn

app = typer.Typer(
    help="Batch analysis of song lyrics, on this machine or on Celery workers.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
add_job_commands(app)
for command in (label, runs.submit, runs.status, runs.wait, runs.cancel, runs.retry, runs.prune):
    app.command()(command)
app.command()(runs.worker)
app.command()(doctor)


def _print_version(asked: bool) -> None:
    if asked:
        say(f"versemill {code_version()}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    gc.freeze()  # What the imports made lives to the end, so no collection need walk it.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    notices = logging.getLogger("versemill.common")
    notices.addHandler(ShowOnce())
    notices.setLevel(logging.INFO)
    notices.propagate = False
    os.environ["PYTHONSAFEPATH"] = "1"  # Processes that libraries start import nothing from here.
    try:
        app()
    except VersemillError as error:
        warn(f"Error: {error}")
        sys.exit(error.exit_status)
