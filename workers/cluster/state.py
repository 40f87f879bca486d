"""All that we keep in Redis beside Celery's queues. Any of it may be lost at any time."""

import ssl
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from pydantic import BaseModel
from redis import RedisError

from ...common.batch.job.job import Queue
from ...common.errors import RunError
from ..heartbeat import heartbeat
from ..parts import Event
from .broker import connect

WORKER_SECONDS = 5  # A worker that has been silent for so long does not count as live.
_EXPIRY_SECONDS = 7 * 86_400
_TAKE_LEASE = """
local owner = redis.call('get', KEYS[1])
if owner and owner ~= ARGV[1] then return 0 end
redis.call('set', KEYS[1], ARGV[1], 'px', ARGV[2])
return 1"""
_RELEASE_LEASE = "if redis.call('get', KEYS[1]) == ARGV[1] then redis.call('del', KEYS[1]) end"


class BrokerError(RunError):
    """Redis cannot be used."""


class UntrustedBrokerError(BrokerError):
    """Its certificate was refused, so waiting will not help."""


class Worker(BaseModel):
    name: str
    host: str
    queues: list[Queue]
    processes: int
    version: str
    store: str


def _key(*parts: str) -> str:
    return ":".join(["versemill", *parts])


class ClusterState:
    def __init__(self, url: str) -> None:
        self.redis = connect(url)
        parts = urlsplit(url)
        self.address = f"{parts.hostname}:{parts.port or 6379}"  # without the password

    @contextmanager
    def reaching(self) -> Iterator[None]:
        try:
            yield
        except RedisError as error:
            if isinstance(cause := error.__context__, ssl.SSLCertVerificationError):
                raise UntrustedBrokerError(
                    f"the certificate of Redis at {self.address} is refused "
                    f"({cause.verify_message.rstrip('.')}): in VERSEMILL_BROKER, use the host name "
                    "that it was issued for, and add ?ssl_ca_certs=FILE for a private CA"
                ) from None
            raise BrokerError(
                f"cannot reach Redis at {self.address} ({str(error).rstrip('.')}): "
                "start it, or check VERSEMILL_BROKER"
            ) from None

    # Leases: on a run's part, on scheduling a run, and on a service's slot for one request.

    @contextmanager
    def lease(self, scope: str, name: str, owner: str, seconds: float) -> Iterator[bool]:
        """Hold a lease and renew it while the block runs. Gives False if another owner has it."""
        if not self.take_lease(scope, name, owner, seconds):
            yield False
            return
        try:
            with heartbeat(lambda: self.take_lease(scope, name, owner, seconds), seconds / 4):
                yield True
        finally:
            with suppress(RedisError):
                self.release_lease(scope, name, owner)

    def take_lease(self, scope: str, name: str, owner: str, seconds: float) -> bool:
        """Take or renew a lease. Its owner gets it back after Redis has lost it."""
        key = _key("lease", scope, name)
        return bool(self.redis.eval(_TAKE_LEASE, 1, key, owner, int(seconds * 1000)))

    def release_lease(self, scope: str, name: str, owner: str) -> None:
        self.redis.eval(_RELEASE_LEASE, 1, _key("lease", scope, name), owner)

    def has_lease(self, scope: str, names: Sequence[str]) -> list[bool]:
        return list(map(bool, self.redis.mget([_key("lease", scope, name) for name in names])))

    def count_start(self, run: str, key: str, change: int) -> int:
        """Add `change` to the number of a part's starts that never ended, and return it."""
        name = _key("starts", run)
        pipeline = self.redis.pipeline().hincrby(name, key, change).expire(name, _EXPIRY_SECONDS)
        return int(pipeline.execute()[0])

    # Events stay until the run ends, so that a scheduler that takes over can read them too.

    def report(self, run: str, event: Event) -> None:
        name, fields = _key("events", run), {"json": event.model_dump_json(exclude_defaults=True)}
        self.redis.pipeline().xadd(name, fields).expire(name, _EXPIRY_SECONDS).execute()

    def events(self, run: str, after: str, timeout: float) -> tuple[str, list[Event]]:
        found = self.redis.xread({_key("events", run): after}, 1000, int(timeout * 1000))
        entries = found[0][1] if found else []
        events = [Event.model_validate_json(fields["json"]) for _, fields in entries]
        return entries[-1][0] if entries else after, events

    # Runs that want a scheduler, and where their stores are.

    def announce(self, run: str, store: str) -> None:
        pipeline = self.redis.pipeline().set(_key("run", run), store, ex=_EXPIRY_SECONDS)
        if pipeline.sadd(_key("runs"), run).execute()[1]:
            self.redis.pipeline().lpush(_key("news"), run).ltrim(_key("news"), 0, 99).execute()

    def wait_for_new_run(self, seconds: float) -> None:
        self.redis.blpop([_key("news")], seconds)

    def runs(self) -> dict[str, str]:
        return self._members("run")

    def forget(self, run: str) -> None:
        names = [_key(kind, run) for kind in ("run", "events", "starts", "declined", "warning")]
        self.redis.pipeline().srem(_key("runs"), run).delete(*names).execute()

    def decline(self, run: str, worker: str, reason: str) -> bool:
        """Record why a worker cannot do a run. True the first time."""
        name = _key("declined", run)
        pipeline = self.redis.pipeline().hset(name, worker, reason).expire(name, _EXPIRY_SECONDS)
        return bool(pipeline.execute()[0])

    def declines(self, run: str) -> dict[str, str]:
        return dict(self.redis.hgetall(_key("declined", run)))

    def set_warning(self, run: str, text: str) -> None:
        """Leave a warning that cannot be written to the store, such as that the store is full."""
        self.redis.set(_key("warning", run), text, ex=WORKER_SECONDS)

    def warning(self, run: str) -> str | None:
        return str(found) if (found := self.redis.get(_key("warning", run))) else None

    # Workers

    def register(self, worker: Worker) -> None:
        pipeline = self.redis.pipeline().sadd(_key("workers"), worker.name)
        pipeline.set(_key("worker", worker.name), worker.model_dump_json(), ex=WORKER_SECONDS)
        pipeline.execute()

    def unregister(self, worker: Worker) -> None:
        self.redis.delete(_key("worker", worker.name))

    def workers(self) -> list[Worker]:
        return list(map(Worker.model_validate_json, self._members("worker").values()))

    def _members(self, kind: str) -> dict[str, str]:
        """Names and values. A Redis set lists the names, and each value is a key that expires."""
        names = sorted(self.redis.smembers(_key(kind + "s")))
        found = self.redis.mget([_key(kind, name) for name in names]) if names else []
        entries = dict(zip(names, found, strict=True))
        if gone := [name for name in names if not entries[name]]:
            self.redis.srem(_key(kind + "s"), *gone)
        return {name: entry for name, entry in entries.items() if entry}
