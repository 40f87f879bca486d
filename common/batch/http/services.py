"""The outside services, with their settings from this process's environment."""

import re
from typing import Annotated, ClassVar
from urllib.parse import quote_plus, urlsplit

from pydantic import Field, SecretStr, field_validator

from ..settings import Environment
from .transport import Response

# These limits hold for all workers together.
Rate = Annotated[float, Field(gt=0, le=10_000)]  # requests a second
Quota = Annotated[int | None, Field(ge=1)]  # requests a day
Concurrency = Annotated[int | None, Field(ge=1, le=256)]  # requests in flight
Timeout = Annotated[float, Field(gt=0, le=600)]  # seconds

_LONGEST_MESSAGE = 300
# Unknown keys, and request ids, which would make each copy of one error look different.
_LONG_ID = re.compile(r"\b(?:[0-9a-f-]{36}|(?=[a-z_]*\d)\w{24,})\b", re.I)


class Service(Environment):
    name: ClassVar[str]
    auth_hint: ClassVar[str] = "check the service's URL"
    expected_statuses: ClassVar[tuple[int, ...]] = (200, 404)

    url: str
    rate: Rate
    quota: Quota = None
    concurrency: Concurrency = None
    timeout: Timeout = 20
    key: SecretStr | None = None

    @field_validator("url")
    @classmethod
    def _plain_url(cls, url: str) -> str:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or "@" in url or parts.query:
            raise ValueError("give the API's root, such as https://host/api, with no keys in it")
        return url.rstrip("/")

    @property
    def slots(self) -> int | None:
        """How many requests may be in flight: `concurrency`, or else the service's default."""
        return self.concurrency

    @property
    def rest(self) -> float:
        """Seconds for which a request keeps its slot after the response."""
        return 0

    @property
    def secret(self) -> str:
        return self.key.get_secret_value().strip() if self.key else ""

    def credentials(self) -> tuple[dict[str, str], dict[str, str]]:
        """Headers and query parameters that are sent to the API, and never stored or shown."""
        return {"Authorization": f"Bearer {self.secret}"} if self.secret else {}, {}

    def describe(self, response: Response) -> str:
        """The status and the server's own message: one short line, with no key and no controls."""
        words = str(response.error.get("message") or "").split()
        text = "".join(filter(str.isprintable, " ".join(words)))
        for secret in filter(None, [self.secret, quote_plus(self.secret)]):
            text = text.replace(secret, "…")
        text = _LONG_ID.sub("…", text[: 2 * _LONGEST_MESSAGE])[:_LONGEST_MESSAGE]
        return f"HTTP status {response.status}" + (text and f": {text}")


class Genius(Service):
    prefix = "VERSEMILL_GENIUS_"
    name = "Genius"
    auth_hint = "check VERSEMILL_GENIUS_TOKEN"

    url: str = "https://api.genius.com"
    rate: Rate = 2
    key: SecretStr | None = Field(default=None, alias="token")


class Lrclib(Service):
    """LRCLIB asks for one request at a time, 200 ms apart. Rates over 5 are for private copies."""

    prefix = "VERSEMILL_LRCLIB_"
    name = "LRCLIB"

    url: str = "https://lrclib.net/api"
    rate: Rate = 3

    @property
    def slots(self) -> int | None:
        return self.concurrency or (1 if self.rest else None)

    @property
    def rest(self) -> float:
        return 0.2 if self.rate <= 5 else 0


class Datamuse(Service):
    prefix = "VERSEMILL_DATAMUSE_"
    name = "Datamuse"
    auth_hint = "check VERSEMILL_DATAMUSE_KEY; a key is required from February 2027"

    url: str = "https://api.datamuse.com"
    rate: Rate = 10
    quota: Quota = 100_000
    key_name: str = "k"

    def credentials(self) -> tuple[dict[str, str], dict[str, str]]:
        return {}, {self.key_name: self.secret} if self.secret else {}


class LanguageModel(Service):
    """Any OpenAI-compatible endpoint. It has no default URL, so no lyrics go out unasked."""

    prefix = "VERSEMILL_LLM_"
    name = "LLM"
    auth_hint = "check VERSEMILL_LLM_KEY"
    expected_statuses = (200, 400, 403, 404, 405, 413, 422, 451)  # The caller sorts the refusals.

    rate: Rate = 5
    timeout: Timeout = 60
    model: str | None = None  # A server with one model needs none.

    @property
    def slots(self) -> int:
        """Plain HTTP means a private server. Ollama answers one request, and the rest time out."""
        return self.concurrency or (8 if self.url.startswith("https:") else 1)
