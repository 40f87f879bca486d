"""A job is a spec and a list of stages; a stage is parts, and a function that does one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, Protocol, Self, TypeVar

from ...errors import RunError
from ..storage.paths import fingerprint
from ..storage.records import Record
from .facts import Facts, StoredFacts
from .spec import Spec

Json = dict[str, Any]
Queue = Literal["io", "cpu", "gpu"]
QUEUES: tuple[Queue, ...] = ("io", "cpu", "gpu")
S = TypeVar("S", bound=Spec)


class Counts(NamedTuple):
    """What a part did with its rows. `facts` are for later stages and for the run's summary."""

    written: int = 0
    rejected: int = 0
    facts: Facts | None = None


class Receipt(Record):
    """Written last, into the part's folder: the part is done if this and its files are whole."""

    key: str
    stage: str
    rows_in: int
    rows_written: int
    rows_rejected: int
    seconds: float
    files: dict[str, int]  # name and size
    pieces: list[Json]
    facts: StoredFacts
    checksum: str = ""

    def sealed(self) -> Self:
        content = self.model_dump(mode="json", exclude={"checksum"})
        return self.model_copy(update={"checksum": fingerprint(content)})

    @property
    def is_whole(self) -> bool:
        return self.checksum == self.sealed().checksum


class Wait(NamedTuple):
    """Why a request may not go out now."""

    seconds: float
    is_pause: bool = False  # asked for by the service
    is_over_quota: bool = False


class Limits(Protocol):
    """Shared by every worker and run."""

    def take(self, service: str, gap: float, quota: int | None) -> Wait | None:
        """Take the turn if it is due: count it, and put the next one `gap` seconds later."""

    def slot(self, service: str, slots: int) -> AbstractContextManager[bool]:
        """Hold one of so many slots for requests in flight. Gives False if none is free."""

    def pause(self, service: str, seconds: float) -> None: ...


class Context(Protocol):
    """What the executor hands a part."""

    key: str  # the part's own
    run: str
    run_folder: str  # where the run may leave files for the user to look at
    answers_folder: str  # for outside services' answers, which no version or age makes void
    keep_seconds: float  # how long the store should hold what nobody uses
    limits: Limits

    def dask(self) -> AbstractContextManager[Any]:
        """A `distributed.Client`."""

    def file(self, name: str, part: str | None = None) -> str:
        """The path of a file of this part, or of the earlier part with that key."""

    def kept(self, *name: object) -> str:
        """A folder that runs of any version share, so its name must say all that it depends on.

        It is pruned when none has used it for long.
        """

    def hand_on(self, piece: Json) -> None:
        """Start a part of the next stage with this input. Its `rows`, if any, feed the progress."""

    def report(self, activity: str) -> None:
        """Tell those who follow the run how far a long part has come. Empty says no more."""

    def check_cancelled(self) -> None:
        """Call now and then, and before touching users' files: raises if the part is unwanted."""


class Damaged(RunError):
    """A file that an earlier part wrote cannot be read, so that part must be done again."""

    def __init__(self, part: str) -> None:
        super().__init__(f"the stored result of part {part} is damaged")
        self.part = part


@dataclass(frozen=True)
class Stage(Generic[S]):
    """`split` lists the parts' inputs from the receipts of the stage before, or of `sources`.

    Without `split`, the stage has a part for each piece that the one before hands on.
    With `split` and `starts_early`, it starts those at once, and `split` lists them among others.
    A `fresh` stage lists or changes things outside the store, so it runs anew in each run.
    The parts of a `lasting` stage stay in the store once their run is done, for the next to reuse.
    """

    name: str
    queue: Queue | Callable[[S], Queue]
    work: Callable[[S, Json, Context], Counts]
    split: Callable[[S, Sequence[Receipt]], Iterable[Json]] | None = None
    fresh: bool = False
    sources: Sequence[str] = ()
    lasting: bool = False
    starts_early: bool = False

    @property
    def takes_pieces(self) -> bool:
        return self.split is None or self.starts_early

    def queue_for(self, spec: S) -> Queue:
        return self.queue if isinstance(self.queue, str) else self.queue(spec)


Work = Callable[[Any, Json, Context], Counts]
# From an input's places, the settings as given and an empty folder, to the places to read instead.
Extract = Callable[[list[str], Json, Path], list[str]]


def lazily(package: str, name: str) -> Work:
    """The part function `.module:function`, imported only where a part is done."""
    module, _, function = name.partition(":")

    def work(spec: Any, part: Json, context: Context) -> Counts:
        counts: Counts = getattr(import_module(module, package), function)(spec, part, context)
        return counts

    return work


@dataclass(frozen=True)
class Job(Generic[S]):
    """`check` refuses wrong input quickly, before a run starts; `inputs_ready` is False where an
    earlier step of a chain has yet to write them."""

    summary: str
    spec: type[S]
    stages: Sequence[Stage[S]]
    check: Callable[[S, bool], None] = lambda spec, inputs_ready: None
    check_here: Callable[[], None] = lambda: None  # where this machine is to do the parts itself
    # For inputs with private data. It runs on the caller's machine, before anything is stored.
    extract: Mapping[str, Extract] = field(default_factory=dict)
    notice: str = ""  # shown before each run
    verb: str = "written"
    shown: Sequence[str] | Callable[[S], Sequence[str]] = ()  # the terminal's columns, or patterns
    # False lets its parts run in the client's process. They must then be short, need little
    # memory, and change nothing that is the whole process's.
    isolated: bool = True
    # Whether, with these options, it needs neither pandas nor a user's code: see `runtime.lean`.
    is_lean: Callable[[Json], bool] = lambda options: False
    version: str = "1"  # for jobs outside this package, whose code is not part of its digest
