"""Makes a command of each job's spec."""

import inspect
import keyword
import sys
from collections.abc import Callable
from contextlib import nullcontext, redirect_stdout
from typing import Annotated, Any, Literal

import typer
from pydantic.fields import FieldInfo

from ..common.batch.job.spec import Argument, ExtraOutput, Option, Spec, by_option_names
from ..common.errors import InputError
from ..common.runtime.lean import make_lean
from ..jobs import GROUPS, find_job
from .monitor import client_for, follow
from .stdio import StandardInput, StandardOutput

Workers = Annotated[
    int | None,
    typer.Option(
        min=1,
        metavar="N",
        help="Parts at a time. Default: this machine's cores or, with a broker, all workers.",
    ),
]
Detach = Annotated[
    bool, typer.Option("--detach", help="With a broker: print the run's id and exit.")
]
Format = Annotated[
    Literal["csv", "tsv", "jsonl", "parquet", "xlsx"] | None,
    typer.Option("--format", help="The format of the rows that -o - prints. Default: csv."),
]


def _parameter(name: str, field: FieldInfo) -> inspect.Parameter:
    name = field.alias or name
    marks = {type(mark): mark for mark in field.metadata}
    kind: Any = field.annotation
    kind = list[str] | None if getattr(kind, "__origin__", None) is list else kind
    flag = "--" + name.replace("_", "-")
    if Argument in marks:
        how = typer.Argument(metavar=marks[Argument].metavar, help=field.description)
    else:
        option = marks.get(Option, Option(""))
        flags = [option.flag or flag, *filter(None, [option.short])]
        if field.default_factory and kind is bool:
            flags, kind = [f"{flag}/--no-{flag[2:]}"], bool | None
        how = typer.Option(*flags, metavar=option.metavar or None, help=field.description)
    unset = field.default_factory or isinstance(field.default, list)
    default = inspect.Parameter.empty if field.is_required() else None if unset else field.default
    name += "_" * keyword.iskeyword(name)
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, how]
    )


def _fields_taking_rest(job: str) -> list[str]:
    fields = find_job(job).spec.model_fields.items()
    return [
        name
        for name, field in fields
        if any(getattr(mark, "takes_rest", False) for mark in field.metadata)
    ]


def _mark_stdin(spec: type[Spec], given: dict[str, Any]) -> None:
    """Put standard input in the place of `-`, among the tables to read or as the lexicon."""
    stdin, uses = StandardInput(bool(given.get("column")), given.get("encoding")), 0
    for name in filter(given.get, spec.input_fields()):
        uses += given[name].count("-")
        given[name] = [stdin if path == "-" else path for path in given[name]]
    if given.get("lexicon") == "-":
        given["lexicon"], uses = StandardInput(is_table=True), uses + 1
    if uses > 1:
        raise InputError("standard input can be read only once: give - for one input")


def _mark_stdout(
    spec: type[Spec], given: dict[str, Any], chosen: str | None
) -> StandardOutput | None:
    names = [name for name in ("out", *spec.fields_marked(ExtraOutput)) if given.get(name) == "-"]
    if len(names) > 1:
        raise InputError("standard output can take only one output: give the other a file")
    if not names:
        if chosen:
            raise InputError("--format goes with -o -; a file's format follows from its name")
        return None
    if not (ending := spec.stdout_ending if names == ["out"] else ".csv"):
        raise InputError("a model is a folder, which cannot go to standard output: give -o a name")
    given[names[0]] = stdout = StandardOutput(f".{chosen}" if chosen else ending)
    return stdout


def add_job_commands(app: typer.Typer, names: list[str]) -> None:
    """A job named in two words, such as `scrape genius`, is a command within a group."""
    groups: dict[str, typer.Typer] = {"": app}
    for name in names:
        group, _, last = name.rpartition(" ")
        if group not in groups:
            groups[group] = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
            app.add_typer(groups[group], name=group, help=GROUPS[group])
        settings = {"allow_extra_args": bool(_fields_taking_rest(name))}
        groups[group].command(last, context_settings=settings)(_job_command(name))


def _job_command(name: str) -> Callable[..., None]:
    job = find_job(name)

    def command(
        context: typer.Context,
        workers: Workers = None,
        detach: Detach = False,
        stdout_format: Format = None,
        **settings: Any,
    ) -> None:
        settings = by_option_names(settings)
        for field in _fields_taking_rest(name):
            settings[field] = [*settings[field], *context.args]
        given = {name: value for name, value in settings.items() if value is not None}
        _mark_stdin(job.spec, given)
        stdout = _mark_stdout(job.spec, given, stdout_format)
        if stdout and detach:
            raise InputError("--detach cannot wait to print the output: give -o a file")
        if job.is_lean(given):
            make_lean()
        with redirect_stdout(sys.stderr) if stdout else nullcontext():
            run = client_for(detach).submit(name, workers=workers, **given)
            follow(run, detach, printed=stdout.path if stdout else None)

    own = [_parameter(*entry) for entry in job.spec.options().items()]
    shared = list(inspect.signature(command).parameters.values())[
        : 4 if job.spec.stdout_ending else 3
    ]
    shared = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in shared]
    command.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in own + shared}
    command.__doc__ = job.summary
    return command
