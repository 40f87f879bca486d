"""Makes a command of each job's spec."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer
from pydantic.fields import FieldInfo

from ..common.contract.spec import Argument, Option
from ..jobs import BUILT_IN, GROUPS, find_job
from .following import client_for, follow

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
        flags = [flag, *filter(None, [option.short])]
        if field.default_factory and kind is bool:
            flags, kind = [f"{flag}/--no-{flag[2:]}"], bool | None
        how = typer.Option(*flags, metavar=option.metavar or None, help=field.description)
    unset = field.default_factory or isinstance(field.default, list)
    default = inspect.Parameter.empty if field.is_required() else None if unset else field.default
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


def add_job_commands(app: typer.Typer) -> None:
    """A job named in two words, such as `scrape genius`, is a command within a group."""
    groups: dict[str, typer.Typer] = {"": app}
    for name in BUILT_IN:
        group, _, last = name.rpartition(" ")
        if group not in groups:
            groups[group] = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
            app.add_typer(groups[group], name=group, help=GROUPS[group])
        settings = {"allow_extra_args": bool(_fields_taking_rest(name))}
        groups[group].command(last, context_settings=settings)(_job_command(name))


def _job_command(name: str) -> Callable[..., None]:
    job = find_job(name)

    def command(
        context: typer.Context, workers: Workers = None, detach: Detach = False, **settings: Any
    ) -> None:
        for field in _fields_taking_rest(name):
            settings[field] = [*settings[field], *context.args]
        given = {name: value for name, value in settings.items() if value is not None}
        follow(client_for(detach).submit(name, workers=workers, **given), detach)

    own = [_parameter(*entry) for entry in job.spec.model_fields.items()]
    shared = list(inspect.signature(command).parameters.values())[:3]
    shared = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in shared]
    command.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in own + shared}
    command.__doc__ = job.summary
    return command
