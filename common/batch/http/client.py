"""Sends requests to a service within the shared limits, with retries and a cache."""

import ipaddress
import random
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from math import ceil
from typing import Any, TypeVar
from urllib.parse import urlencode, urljoin, urlsplit

from ...errors import RunError
from ..job.job import Context
from ..storage.paths import fingerprint
from .cache import cached
from .services import Service
from .transport import RequestError, Response, Session, TransientError, fetch

_TRIES = 4
_TRIES_WHEN_THROTTLED = 10
_FIRST_BACKOFF_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 900
_SLOT_POLL_SECONDS = 0.05
_MOST_REDIRECTS = 3
_MOST_THREADS = 16
_FAILURES_IN_A_ROW = 10  # After so many, the service is taken to be down.
Item = TypeVar("Item")
Result = TypeVar("Result")
# Gets a response with one of the service's `expected_statuses`, and returns JSON to store.
Parse = Callable[[Response], Any]


class _Stopped(BaseException):
    """Another thread has raised an error that ends the part."""


class ServiceClient:
    def __init__(self, service: Service, context: Context, refresh: bool = False) -> None:
        self.service, self._context, self._refresh = service, context, refresh
        self._local, self._waiting = threading.local(), threading.Lock()
        self._stopped, self._failures = threading.Event(), 0
        self._last_checkpoint = 0.0

    def api(self, path: str, query: Mapping[str, object], parse: Parse, fresh: bool = False) -> Any:
        """GET from the API. A `fresh` response is reused only within this run."""
        url = f"{self.service.url}{path}?{urlencode(query)}"
        return self._cached(url, fresh, lambda: self._send(url, parse))

    def post(self, path: str, content: Mapping[str, Any], parse: Parse, cache: bool = True) -> Any:
        """POST JSON to the API."""
        url = f"{self.service.url}{path}"
        send = partial(self._send, url, parse, content)
        return self._cached(f"{url} {fingerprint(content)}", False, send) if cache else send()

    def page(self, url: str, parse: Parse) -> Any:
        """GET a web page that the API has named, without credentials."""
        return self._cached(url, False, lambda: self._send(url, parse, is_api=False))

    def each(
        self, items: Sequence[Item], work: Callable[[Item], Result]
    ) -> list[Result | RequestError]:
        """Map `work` over the items, in enough threads to use the rate if responses are slow."""

        def attempt(item: Item) -> Result | RequestError:
            try:
                return work(item)
            except RequestError as error:
                return error
            except BaseException:
                self._stopped.set()
                raise

        threads = min(self.service.slots or ceil(self.service.rate), _MOST_THREADS)
        with ThreadPoolExecutor(threads) as pool:
            futures = [pool.submit(attempt, item) for item in items]
        for future in futures:
            if (error := future.exception()) and not isinstance(error, _Stopped):
                raise error
        return [future.result() for future in futures]

    def fatal(self, reason: str) -> RunError:
        """The error for what no other request would escape."""
        again = f"`versemill retry {self._context.run}` goes on from here"
        return RunError(f"{self.service.name} {reason}. {again}")

    def _cached(self, request: str, fresh: bool, send: Callable[[], Any]) -> Any:
        return cached(self._context, self.service.name, request, fresh or self._refresh, send)

    def _send(self, url: str, parse: Parse, content: Any = None, is_api: bool = True) -> Any:
        failed = throttled = 0
        while True:
            response = None
            try:
                response = self._follow(url, content, is_api)
                self._check_status(response, is_api)
                value = parse(response)
            except TransientError as error:
                backoff = _FIRST_BACKOFF_SECONDS * 2 ** min(failed + throttled, 6)
                if response and (response.retry_after is not None or response.status == 429):
                    pause = 2 * backoff if response.retry_after is None else response.retry_after
                    self._context.limits.pause(self.service.name, min(pause, 86_400))
                    if (throttled := throttled + 1) == _TRIES_WHEN_THROTTLED:
                        reason = f"keeps asking us to wait ({error}): lower its rate"
                        raise self.fatal(reason) from None
                elif (failed := failed + 1) < _TRIES:
                    self._sleep(backoff * random.uniform(0.5, 1.5))
                else:
                    raise self._out_of_tries(error) from None
            else:
                self._failures = 0
                return value

    def _out_of_tries(self, error: TransientError) -> Exception:
        self._failures += 1
        if self._failures >= _FAILURES_IN_A_ROW:
            return self.fatal(f"does not answer: {error}")
        return RequestError(f"{error}, {_TRIES} times; the same command asks again")

    def _check_status(self, response: Response, is_api: bool) -> None:
        service, status = self.service, response.status
        is_blocked = status == 403 and (response.is_html or not is_api)
        if is_blocked or "cf-mitigated" in response.headers:
            raise self.fatal("has blocked this address: use another source, or another network")
        if status in service.expected_statuses:
            return
        reason = service.describe(response)
        if status in (401, 403):
            raise self.fatal(f"refused the request ({reason}): {service.auth_hint}")
        # OpenAI gives an empty account the status of a rate limit.
        is_unpaid = status == 402 or response.error.get("code") == "insufficient_quota"
        if is_unpaid and response.retry_after is None:
            raise self.fatal(f"asks for payment ({reason})")
        is_transient = status in (402, 408, 429) or status >= 500
        raise TransientError(reason) if is_transient else RequestError(reason)

    def _follow(self, url: str, content: Any, is_api: bool) -> Response:
        """Each redirect is a request like any other: paced, and checked for where it leads."""
        service = self.service
        if not hasattr(self._local, "session"):
            self._local.session = Session()
        headers, query = service.credentials() if is_api else ({}, {})
        for _ in range(_MOST_REDIRECTS + 1):
            if not _is_within(url, service.url, is_api):
                raise RequestError(f"{service.name} pointed to another site")
            with self._slot():
                self._wait_for_turn()
                response = fetch(self._local.session, url, headers, query, service.timeout, content)
                time.sleep(service.rest)
            if not response.location:
                return response
            url = urljoin(url, response.location)
        raise RequestError("too many redirects")

    @contextmanager
    def _slot(self) -> Iterator[None]:
        """Wait until fewer requests than the service allows are in flight, on all workers."""
        while slots := self.service.slots:
            with self._context.limits.slot(self.service.name, slots) as is_free:
                if is_free:
                    yield
                    return
            self._sleep(_SLOT_POLL_SECONDS)
        yield

    def _wait_for_turn(self) -> None:
        service, gap = self.service, 1 / self.service.rate
        with self._waiting:  # One thread polls at a time, so that none starves.
            self._sleep(0)
            while wait := self._context.limits.take(service.name, gap, service.quota):
                if wait.is_over_quota:
                    reason = f"allows {service.quota:,} requests a day, and they are used up"
                    raise self.fatal(reason)
                if wait.is_pause and wait.seconds > _LONGEST_PAUSE_SECONDS:
                    raise self.fatal(f"asks us to wait {wait.seconds / 60:,.0f} minutes")
                self._sleep(min(wait.seconds, 0.5))

    def _sleep(self, seconds: float) -> None:
        """Raises if the run has ended, or another thread has failed."""
        if time.monotonic() - self._last_checkpoint > 1:
            self._last_checkpoint = time.monotonic()
            self._context.check_cancelled()
        if self._stopped.wait(seconds):
            raise _Stopped


def _is_within(url: str, root: str, is_api: bool) -> bool:
    """Credentials go only to the API's own origin. Its pages lie on its host or the one above."""
    try:
        given, api = urlsplit(url), urlsplit(root)
    except ValueError:
        return False
    if given.scheme not in ("http", "https") or "@" in given.netloc or "\\" in given.netloc:
        return False
    if is_api:
        return (given.scheme, given.netloc) == (api.scheme, api.netloc)
    host, site = given.hostname or "", (api.hostname or "").removeprefix("api.")
    return host in (api.hostname, site, f"www.{site}") or all(map(_is_loopback, (host, site)))


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"
