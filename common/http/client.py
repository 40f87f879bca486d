"""Asks a service within the fleet's limits, with retries, and never twice for the same thing."""

import ipaddress
import random
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from math import ceil
from typing import Any, TypeVar
from urllib.parse import urlencode, urljoin, urlsplit

from ..contract.job import Context
from ..errors import RunError
from ..storage.places import fingerprint
from .cache import ResponseCache
from .services import Service
from .transport import RequestError, Response, Session, TransientError, fetch

TRIES = 4
_TRIES_WHEN_TOLD_TO_WAIT = 10
_FIRST_BACKOFF_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 900
_MOST_REDIRECTS = 3
_MOST_THREADS = 16
_FAILURES_IN_A_ROW = 10  # Then it is the service that fails, not the questions.
Item = TypeVar("Item")
Result = TypeVar("Result")
Parse = Callable[[Response], Any]


class _Stopped(BaseException):
    """Another thread has met a reason to stop."""


class ServiceClient:
    def __init__(self, service: Service, context: Context, refresh: bool = False) -> None:
        self.service, self._context, self._refresh = service, context, refresh
        self._cache = ResponseCache(context, service.name)
        self._sessions, self._turn = threading.local(), threading.Lock()
        self._stopped, self._failures = threading.Event(), 0
        self._checked = 0.0

    def api(self, path: str, query: Mapping[str, object], parse: Parse, fresh: bool = False) -> Any:
        """`parse` gets a reply with a status in `expected_statuses`, and returns JSON to store.

        A `fresh` answer is reused only within the run.
        """
        return self._ask(f"{self.service.url}{path}?{urlencode(query)}", parse, fresh, True)

    def post(self, path: str, content: Mapping[str, Any], parse: Parse) -> Any:
        """As `api`, for a question that is too long for a URL."""
        return self._ask(f"{self.service.url}{path}", parse, False, True, content)

    def page(self, url: str, parse: Parse) -> Any:
        """Ask for a page that the API has named. It gets no credentials."""
        return self._ask(url, parse, False, False)

    def each(
        self, items: Sequence[Item], work: Callable[[Item], Result]
    ) -> list[Result | RequestError]:
        """Work on the items in enough threads to use the rate, though replies are slow."""

        def attempt(item: Item) -> Result | RequestError:
            try:
                return work(item)
            except RequestError as failure:
                return failure
            except BaseException:
                self._stopped.set()
                raise

        threads = 1 if self.service.one_at_a_time else min(ceil(self.service.rate), _MOST_THREADS)
        with ThreadPoolExecutor(threads) as pool:
            futures = [pool.submit(attempt, item) for item in items]
        for future in futures:
            if (error := future.exception()) and not isinstance(error, _Stopped):
                raise error
        return [future.result() for future in futures]

    def _ask(self, url: str, parse: Parse, fresh: bool, is_api: bool, content: Any = None) -> Any:
        question = url if content is None else f"{url} {fingerprint(content)}"
        if answer := self._cache.find(question, only_this_run=fresh or self._refresh):
            return answer.value
        failed = waited = 0
        while True:
            reply = None
            try:
                reply = self._follow(url, is_api, content)
                value = parse(self._accepted(reply, is_api))
            except TransientError as trouble:
                told = reply and reply.retry_after
                is_paused = told is not None or (reply is not None and reply.status == 429)
                failed, waited = failed + (not is_paused), waited + is_paused
                backoff = _FIRST_BACKOFF_SECONDS * 2 ** min(failed + waited - 1, 6)
                if is_paused:
                    pause = 2 * backoff if told is None else told
                    self._context.limits.pause(self.service.name, min(pause, 86_400))
                if waited == _TRIES_WHEN_TOLD_TO_WAIT:
                    raise self._stop(
                        f"keeps asking us to wait ({trouble}): lower its rate"
                    ) from None
                if failed == TRIES:
                    raise self._given_up(trouble) from None
                if not is_paused:
                    self._sleep(backoff * random.uniform(0.5, 1.5))
            else:
                self._failures = 0
                self._cache.keep(question, value)
                return value

    def _given_up(self, trouble: TransientError) -> Exception:
        self._failures += 1
        if self._failures >= _FAILURES_IN_A_ROW:
            return self._stop(f"does not answer: {trouble}")
        return RequestError(f"{trouble}, {TRIES} times; the same command asks again")

    def _stop(self, reason: str) -> RunError:
        again = f"`versemill retry {self._context.run}` goes on from here"
        return RunError(f"{self.service.name} {reason}. {again}")

    def _accepted(self, reply: Response, is_api: bool) -> Response:
        is_page = reply.body.lstrip().startswith(b"<")
        if "cf-mitigated" in reply.headers or (reply.status == 403 and (is_page or not is_api)):
            raise self._stop("has blocked this address: use another source, or another network")
        if reply.status in (401, 403):
            raise self._stop(f"refused the request ({reply.status}): {self.service.auth_hint}")
        if reply.status in (408, 429) or reply.status >= 500:
            raise TransientError(f"HTTP status {reply.status}")
        if reply.status not in self.service.expected_statuses:
            raise RequestError(f"HTTP status {reply.status}")
        return reply

    def _follow(self, url: str, is_api: bool, content: Any) -> Response:
        """Each redirect is a request like any other: paced, and checked for where it leads."""
        for _ in range(_MOST_REDIRECTS + 1):
            if not _is_within(url, self.service.url, is_api):
                raise RequestError(f"{self.service.name} pointed to another site")
            reply = self._request(url, is_api, content)
            if reply.status not in (301, 302, 303, 307, 308) or "Location" not in reply.headers:
                return reply
            url = urljoin(url, reply.headers["Location"])
        raise RequestError("too many redirects")

    def _request(self, url: str, is_api: bool, content: Any) -> Response:
        service, limits = self.service, self._context.limits
        if not hasattr(self._sessions, "own"):
            self._sessions.own = Session()
        headers, parameters = service.credentials() if is_api else ({}, {})
        with self._turn:  # One thread asks for turns, so that none starves.
            self._await_turn()
        try:
            return fetch(self._sessions.own, url, headers, parameters, service.timeout, content)
        finally:
            if service.one_at_a_time:
                limits.release(service.name, 1 / service.rate)

    def _await_turn(self) -> None:
        service = self.service
        gap = 2 * service.timeout if service.one_at_a_time else 1 / service.rate
        self._sleep(0)
        while turn := self._context.limits.take(service.name, gap, service.quota):
            if turn.is_over_quota:
                raise self._stop(f"allows {service.quota:,} requests a day, and they are used up")
            if turn.is_pause and turn.seconds > _LONGEST_PAUSE_SECONDS:
                raise self._stop(f"asks us to wait {turn.seconds / 60:,.0f} minutes")
            self._sleep(min(turn.seconds, 0.5 if turn.is_pause else 1 / service.rate, 0.5))

    def _sleep(self, seconds: float) -> None:
        if time.monotonic() - self._checked > 1:
            self._checked = time.monotonic()
            self._context.checkpoint()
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
    return host in (api.hostname, site, f"www.{site}") or (
        _is_loopback(host) and _is_loopback(site)
    )


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"
