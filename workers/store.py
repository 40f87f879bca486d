"""The store's layout.

runs/ID/     run.json, progress.json, activity.json; completion.json once it needs its parts no
             more, and end.json once it is over
active/ID    marks a run that has not ended, so that no one need list them all
work/NAME/   used.json, and a folder per part with its files and receipt.json; or a copy of
             standard input or of a frame, and claims/ID for each run that reads it
answers/     what outside services have said
"""

import stat
import time
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from ..common.batch.storage.paths import (
    check_deletable,
    children,
    exists,
    is_local,
    reaching,
    remove,
)
from ..common.errors import InputError, RunError
from .records import RUN_ID, Activity, Outcome, RunProgress, RunRecord, Status, Timestamp

COMPLETION = "completion.json"
FOLDERS = ("runs", "active", "work", "answers")


class Store:
    def __init__(self, root: str) -> None:
        self.root = root

    def reaching(self) -> AbstractContextManager[None]:
        return reaching(f"the store {self.root}")

    def prepare(self) -> None:
        """Call before storing anything of a user's."""
        try:
            with self.reaching():
                check_deletable(self.root)
                for name in FOLDERS if is_local(self.root) else ():
                    _make_private(Path(self.root, name))
        except RunError as error:
            raise RunError(f"{error}. VERSEMILL_STORE chooses another place") from error

    def run_folder(self, run: str) -> str:
        return f"{self.root}/runs/{run}"

    def work_folder(self, work: str) -> str:
        return f"{self.root}/work/{work}"

    def use(self, work: str) -> str:
        """Keep a work folder from being pruned for a while."""
        Timestamp().save(f"{self.work_folder(work)}/used.json", durable=False)
        return self.work_folder(work)

    def claim(self, work: str, run: str) -> None:
        """Runs with equal input share one copy of it. Claim it before looking if it is there."""
        Timestamp().save(f"{self.work_folder(work)}/claims/{run}", durable=False)

    def release(self, work: str, run: str) -> None:
        """Delete a copy of an input, unless a run that is live or being submitted claims it."""
        claims = f"{self.work_folder(work)}/claims"
        remove(f"{claims}/{run}")
        others = map(self.find, children(claims))
        if all(other and self.ending(other) for other in others):
            remove(self.work_folder(work))

    def run_ids(self, folder: str = "runs") -> list[str]:
        return list(filter(RUN_ID.fullmatch, children(f"{self.root}/{folder}")))

    def find(self, run: str) -> RunRecord | None:
        return RunRecord.load(f"{self.run_folder(run)}/run.json") if RUN_ID.fullmatch(run) else None

    def load(self, run: str) -> RunRecord:
        if record := self.find(run):
            return record
        raise InputError(f"there is no run {run} in {self.root}: `versemill status` lists them")

    def open(self, record: RunRecord) -> None:
        """Start a run, or start it again."""
        folder = self.run_folder(record.id)
        self.mark_active(record.id)
        record.save(f"{folder}/run.json")
        for work in record.work_folders():
            self.use(work)
        for name in ("progress", "activity", "completion", "end"):
            remove(f"{folder}/{name}.json")
        self.mark_active(record.id)  # A sweep may have dropped it while the old ending stood.

    def mark_active(self, run: str) -> None:
        Timestamp().save(f"{self.root}/active/{run}", durable=False)

    def unmark(self, run: str) -> None:
        remove(f"{self.root}/active/{run}")

    def has_ended(self, run: str) -> bool:
        names = children(self.run_folder(run))
        return "end.json" in names or "run.json" not in names

    def is_complete(self, run: str) -> bool:
        """Whether all its parts are done. They may have been deleted since."""
        return exists(f"{self.run_folder(run)}/{COMPLETION}")

    def end(self, run: str, ending: Outcome) -> None:
        if not self.has_ended(run):
            ending.save(f"{self.run_folder(run)}/end.json")
        self.unmark(run)

    def save_progress(self, run: str, progress: RunProgress) -> None:
        progress.save(f"{self.run_folder(run)}/progress.json", durable=False)

    def save_activity(self, run: str, text: str) -> None:
        Activity(text=text).save(f"{self.run_folder(run)}/activity.json", durable=False)

    def ending(self, record: RunRecord) -> Outcome | None:
        path = f"{self.run_folder(record.id)}/end.json"
        mark = None if record.on_broker else Timestamp.load(f"{self.root}/active/{record.id}")
        if exists(path):
            return Outcome.load(path) or Outcome(state="failed", error=f"{path} is damaged")
        alive = mark.time if mark else record.created
        if not record.on_broker and time.time() - alive > record.lease_seconds:
            error = "its process was stopped: the same command, or retry, goes on from there"
            return Outcome(state="failed", time=alive, error=error)
        return None

    def live_runs(self) -> list[RunRecord]:
        records = filter(None, map(self.find, self.run_ids("active")))
        return [record for record in records if not self.ending(record)]

    def runs_sharing_parts(self, record: RunRecord) -> list[RunRecord]:
        """Other runs of the same commands, which are live or whose process was killed."""
        works = {step.work for step in record.steps}
        others = (self.find(run) for run in self.run_ids("active") if run != record.id)
        return [other for other in others if other and works & other.work_folders()]

    def status(self, record: RunRecord) -> Status:
        ending, latest = self.ending(record), f"{self.run_folder(record.id)}/progress.json"
        progress = (ending and ending.progress) or RunProgress.load(latest) or RunProgress()
        started = any(step.parts for step in progress.steps)
        status = Status(
            id=record.id,
            job="chain" if record.is_chain else record.steps[0].job,
            state=ending.state if ending else "running" if started else "queued",
            created=record.created,
            parts=sum(step.parts for step in progress.steps),
            parts_done=sum(step.parts_done for step in progress.steps),
            rows_per_second=progress.rows_per_second,
            seconds_left=None if ending else progress.seconds_left,
            steps=progress.steps,
            errors=progress.errors,
        )
        if progress.steps:
            step = progress.steps[-1]
            status.rows_in, status.rows_written = step.rows_in, step.rows_written
            status.rows_rejected = step.rows_rejected
        if ending:
            status.ended, status.error = ending.time, ending.error
            status.wrong_input = ending.wrong_input
        elif activity := Activity.load(f"{self.run_folder(record.id)}/activity.json"):
            status.activity = activity.text or None
        return status


def _make_private(folder: Path) -> None:
    """Let only those read it who may write it, as the users of a shared store all must."""
    folder.mkdir(parents=True, exist_ok=True)
    private = mode = stat.S_IMODE(folder.stat().st_mode)
    if not mode & stat.S_IWOTH:
        private &= ~stat.S_IRWXO if mode & stat.S_IWGRP else ~(stat.S_IRWXO | stat.S_IRWXG)
    if private != mode:
        with suppress(OSError):  # Another user owns it, or its disk has no modes.
            folder.chmod(private)
