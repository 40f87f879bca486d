"""The commands of `versemill`."""

from collections.abc import Callable
from typing import Annotated

import typer

from ..jobs import BUILT_IN
from ..workers.version import code_version
from . import run_commands as runs
from .doctor import doctor
from .job_commands import add_job_commands
from .label_command import label
from .terminal import say

_OTHERS: list[Callable[..., None]] = [
    label,
    runs.submit,
    runs.status,
    runs.wait,
    runs.cancel,
    runs.retry,
    runs.prune,
    runs.worker,
    doctor,
]


def command_line(first_word: str) -> typer.Typer:
    """Only the command that `first_word` names, since each takes time to load; else all."""
    app = typer.Typer(
        help="Batch analysis of song lyrics, on this machine or on Celery workers.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    jobs = [name for name in BUILT_IN if name.split()[0] == first_word]
    others = [command for command in _OTHERS if command.__name__ == first_word]
    if not (jobs or others):
        jobs, others = list(BUILT_IN), _OTHERS
    add_job_commands(app, jobs)
    for command in others:
        app.command()(command)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        say(f"versemill {code_version()}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass
