"""Checks what the user asked for, and uploads its files where the store is remote."""

import hashlib
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from ..common.batch.job.job import Extract, Job
from ..common.batch.job.spec import Attachment, ExtraOutput, Spec
from ..common.batch.storage.paths import (
    exists,
    filesystem,
    fingerprint,
    is_local,
    mirrored,
    name_of,
    reaching,
    state_of,
    to_path,
    whole,
)
from ..common.batch.tables.readers.sources import find_sources
from ..common.batch.tables.writers.destination import check_spares
from ..common.errors import InputError
from ..jobs import find_job
from ..workers.records import Step, Timestamp
from ..workers.store import FOLDERS, Store
from .stdio import StandardInput, StandardOutput, spooled


class StepDraft(NamedTuple):
    name: str
    job: str
    settings: dict[str, Any]


class StepMaker:
    def __init__(self, store: Store, on_broker: bool, is_chain: bool) -> None:
        self._store, self._on_broker, self._is_chain = store, on_broker, is_chain
        self._must_upload = on_broker and not is_local(store.root)  # Workers cannot see our files.
        self._outputs: dict[str, str] = {}  # earlier steps' OUT, and where workers write it
        self.transfers: list[str] = []

    def make(self, drafts: list[StepDraft]) -> list[Step]:
        """Nothing is uploaded until every step has passed its check."""
        checked: list[tuple[StepDraft, Job[Any], Spec]] = []
        for draft in drafts:
            try:
                with reaching("the input or the output"):
                    checked.append((draft, *self._check(draft, [spec for _, _, spec in checked])))
            except InputError as error:
                raise InputError(
                    f"step {draft.name}: {error}" if self._is_chain else error
                ) from None
        with self._store.reaching():
            return [self._step(*entry) for entry in checked]

    def _check(self, draft: StepDraft, earlier: list[Spec]) -> tuple[Job[Any], Spec]:
        job, settings = find_job(draft.job), dict(draft.settings)
        outputs = [other.out for other in earlier]
        for name in settings.keys() & set(job.spec.input_fields()):
            given = settings[name] if isinstance(settings[name], list | tuple) else [settings[name]]
            if name in job.extract and all(_is_place(one) or _is_unsaved(one) for one in given):
                settings[name] = self._extracted(job.extract[name], given, settings, outputs)
            else:
                settings[name] = list(map(self._as_file, given))
        for name in settings.keys() & set(job.spec.fields_marked(Attachment)):
            settings[name] = self._as_file(settings[name])
        for name, stdout in list(settings.items()):
            if isinstance(stdout, StandardOutput):
                folder = self._folder([draft.job, repr(settings)])
                settings[name] = stdout.path = f"{folder}/stdout{stdout.ending}"
        spec = job.spec.checked(settings)
        if not self._on_broker:
            job.check_here()
        if spec.out and not isinstance(draft.settings["out"], StandardOutput):
            parents = PurePath(spec.out).parents
            if any(PurePath(self._store.root, name) in parents for name in FOLDERS):
                raise InputError(f"{spec.out} is inside the store: choose another OUT")
            if spec.out in outputs:
                raise InputError(f"an earlier step writes {spec.out} too: choose another out")
            read = [path for other in [*earlier, spec] for path in other.inputs()]
            attached = [path for other in [*earlier, spec] for path in other.attachments()]
            if (self._is_chain or attached) and exists(spec.out):
                sources = find_sources([path for path in read if path not in outputs])
                check_spares(spec.out, [*attached, *(source.place for source in sources)])
        is_ready = set(outputs).isdisjoint([*spec.inputs(), *spec.attachments()])
        if is_ready:
            spec.attached_state()
        else:
            find_sources([path for path in spec.inputs() if path not in outputs])
        job.check(spec, is_ready)
        return job, spec

    def _step(self, draft: StepDraft, job: Job[Any], spec: Spec) -> Step:
        values, deliver_to, beside = spec.model_dump(mode="json"), None, {}
        if self._must_upload:
            for name in spec.input_fields():
                values[name] = self._uploaded(values[name])
            for name in filter(values.get, spec.fields_marked(Attachment)):
                values[name] = self._attached(values[name])
            for name in spec.fields_marked(ExtraOutput):
                if (here := values[name]) and is_local(here):
                    values[name] = f"{self._folder([name, values])}/{name_of(here)}"
                    beside[values[name]] = here
            if spec.out and is_local(spec.out):
                folder = self._folder([draft.job, values])
                deliver_to, values["out"] = spec.out, f"{folder}/{name_of(spec.out)}"
                self._outputs[spec.out] = values["out"]
        inputs = [values[name] for name in spec.input_fields()]
        work = fingerprint([draft.job, spec.settings(), inputs])
        deliveries: dict[str, Any] = {"deliver_to": deliver_to, "also_deliver": beside}
        return Step(name=draft.name, job=draft.job, spec=values, work=work, **deliveries)

    def _folder(self, identity: object) -> str:
        self.transfers.append(work := fingerprint(identity))
        return self._store.use(work)

    def _as_file(self, given: Any) -> Any:
        """A frame or standard input is saved in the store, under the hash of its content."""
        if not _is_unsaved(given):
            return given
        with _saved(given) as local:
            return self._stored(local)

    def _extracted(
        self, extract: Extract, given: Any, settings: dict[str, Any], unwritten: list[str | None]
    ) -> list[str]:
        """Of frames, standard input and files, only what `extract` leaves reaches the store."""
        with ExitStack() as stack:
            folder = Path(stack.enter_context(TemporaryDirectory(prefix="versemill-")))
            saved = [stack.enter_context(_saved(one)) for one in given if _is_unsaved(one)]
            named = [to_path(one) for one in given if _is_place(one)]
            ready = [one for one in (*named, *map(to_path, saved)) if one not in unwritten]
            places = extract(ready, settings, folder)
            temporary = {to_path(one) for one in (*saved, *folder.iterdir())}
            places = [self._stored(Path(one)) if one in temporary else one for one in places]
        return places + [one for one in named if one in unwritten]

    def _stored(self, local: Path) -> str:
        with local.open("rb") as file, self._store.reaching():
            folder = self._folder(hashlib.file_digest(file, "sha256").hexdigest())
            if not exists(path := f"{folder}/{local.name}"):
                with whole(path) as draft:
                    shutil.copyfile(local, draft)
        return path

    def _attached(self, path: str) -> str:
        if path in self._outputs or not Path(path).is_absolute():
            return self._outputs.get(path, path)
        folder = self._folder([path, state_of(path)])
        if not exists(done := f"{folder}/uploaded.json"):
            for file in Path(path).rglob("*") if Path(path).is_dir() else [Path(path)]:
                if file.is_file():
                    filesystem(folder).put_file(str(file), mirrored(str(file), folder))
            Timestamp().save(done)
        return mirrored(path, folder)

    def _uploaded(self, paths: list[str]) -> list[str]:
        """Local files go up with their folders' layout, so patterns and ids stay as they were."""
        local = [path for path in paths if is_local(path) and path not in self._outputs]
        sources = find_sources(local)
        folder = self._folder([[source.place, source.stamp] for source in sources]) if local else ""
        if local and not exists(done := f"{folder}/uploaded.json"):
            targets = [mirrored(source.place, folder) for source in sources]
            for source, target in zip(sources, targets, strict=True):
                filesystem(folder).put_file(source.place, target)
                source.check_unchanged()
            Timestamp().save(done)
        return [
            mirrored(path, folder) if path in local else self._outputs.get(path, path)
            for path in paths
        ]


def _is_place(given: object) -> bool:
    return isinstance(given, str | os.PathLike)


def _is_unsaved(given: object) -> bool:
    return _is_frame(given) or isinstance(given, StandardInput)


def _saved(given: Any) -> AbstractContextManager[Path]:
    return _as_parquet(given) if _is_frame(given) else spooled(given)


@contextmanager
def _as_parquet(frame: Any) -> Iterator[Path]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    from ..common.batch.tables.cells import frame_to_table

    with TemporaryDirectory(prefix="versemill-") as folder:
        try:
            pq.write_table(frame_to_table(frame), file := Path(folder, "frame.parquet"))
        except (pa.ArrowException, UnicodeError) as error:
            raise InputError(f"cannot save the frame: {error}") from None
        yield file


def _is_frame(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.DataFrame)
