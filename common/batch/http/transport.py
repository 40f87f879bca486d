"""One HTTP request, bounded in time and size."""

import json
import math
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import Any, NamedTuple

import requests
import urllib3

USER_AGENT = f"versemill/{version('versemill')} (batch lyrics analysis)"
_MAX_MIB = 8
# A whole response may take so many read time-outs, which a server that drips bytes never meets.
_TIMEOUTS_PER_RESPONSE = 3


class TransientError(Exception):
    """This try failed, but a retry may succeed."""


class RequestError(Exception):
    """One request has failed for good. That is not cached, so a later run tries again."""


class Response(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes

    def json(self) -> Any:
        try:
            return json.loads(self.body)
        except (ValueError, RecursionError):
            raise TransientError("the reply is not JSON") from None

    @property
    def is_html(self) -> bool:
        return self.body.lstrip().startswith(b"<")

    @property
    def error(self) -> dict[str, Any]:
        """An error's fields, with its text under `message`, from any of the usual forms."""
        try:
            content = self.json()
        except TransientError:
            is_message = self.status != 200 and not self.is_html
            return {"message": self.body.decode(errors="replace")} if is_message else {}
        if content and isinstance(content, list):  # Gemini
            content = content[0]
        if not isinstance(content, dict):
            return {}
        for name in ("error_description", "error", "meta", "message", "detail"):
            if found := content.get(name):
                return found if isinstance(found, dict) else {"message": found}
        return {}

    @property
    def location(self) -> str | None:
        """Where a redirect leads."""
        return self.headers.get("Location") if self.status in (301, 302, 303, 307, 308) else None

    @property
    def retry_after(self) -> float | None:
        """The header holds either seconds or a date."""
        text = self.headers.get("Retry-After", "")
        try:
            is_date = text[:1].isalpha()
            wait = parsedate_to_datetime(text).timestamp() - time.time() if is_date else float(text)
        except ValueError:
            return None
        return max(wait, 0) if math.isfinite(wait) else None


class Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """requests would read a redirect's body, however large, even when not following it."""


def fetch(
    session: requests.Session,
    url: str,
    headers: dict[str, str],
    parameters: dict[str, str],
    timeout: float,
    content: Any = None,
) -> Response:
    """With `content`, post that as JSON."""

    def with_our_headers(request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers.update(headers | {"User-Agent": USER_AGENT})
        return request

    deadline, body = time.monotonic() + _TIMEOUTS_PER_RESPONSE * timeout, bytearray()
    try:
        # As `auth`, so that requests adds no login of its own from ~/.netrc.
        with session.request(
            "GET" if content is None else "POST",
            url,
            json=content,
            params=parameters,
            auth=with_our_headers,
            timeout=timeout,
            stream=True,
            allow_redirects=False,
        ) as response:
            while block := response.raw.read1(1 << 16, decode_content=True):
                body += block
                if len(body) > _MAX_MIB << 20:
                    raise RequestError(f"the reply is larger than the limit of {_MAX_MIB} MiB")
                if time.monotonic() > deadline:
                    raise TransientError("the reply was too slow")
            return Response(response.status_code, response.headers, bytes(body))
    except (requests.RequestException, urllib3.exceptions.HTTPError, ValueError) as error:
        # Their texts quote the URL or a header, and so the key.
        raise TransientError(f"the request failed ({type(error).__name__})") from None
