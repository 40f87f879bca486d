"""The outside services, as this process's environment describes them."""

from typing import Annotated, ClassVar
from urllib.parse import urlsplit

from pydantic import Field, SecretStr, field_validator
from pydantic_settings import SettingsConfigDict

from ..machine.settings import Environment

Rate = Annotated[float, Field(gt=0, le=10_000)]  # requests a second, for the whole fleet


class Service(Environment):
    name: ClassVar[str]
    auth_hint: ClassVar[str] = "check the service's URL"
    expected_statuses: ClassVar[tuple[int, ...]] = (200, 404)

    url: str
    rate: Rate
    quota: int | None = Field(default=None, ge=1)  # requests a day
    timeout: float = Field(default=20, gt=0, le=600)  # seconds

    @field_validator("url")
    @classmethod
    def _plain_url(cls, url: str) -> str:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or "@" in url or parts.query:
            raise ValueError("give the API's root, such as https://host/api, with no keys in it")
        return url.rstrip("/")

    @property
    def one_at_a_time(self) -> bool:
        return False

    def credentials(self) -> tuple[dict[str, str], dict[str, str]]:
        """Headers and query parameters that are sent to the API, and never stored or shown."""
        return {}, {}


class Genius(Service):
    model_config = SettingsConfigDict(env_prefix="VERSEMILL_GENIUS_")
    name = "Genius"
    auth_hint = "check VERSEMILL_GENIUS_TOKEN"

    url: str = "https://api.genius.com"
    rate: Rate = 2
    token: SecretStr | None = None

    def credentials(self) -> tuple[dict[str, str], dict[str, str]]:
        token = self.token.get_secret_value().strip() if self.token else ""
        return {"Authorization": f"Bearer {token}"}, {}


class Lrclib(Service):
    model_config = SettingsConfigDict(env_prefix="VERSEMILL_LRCLIB_")
    name = "LRCLIB"

    url: str = "https://lrclib.net/api"
    rate: Rate = 3

    @property
    def one_at_a_time(self) -> bool:
        """LRCLIB asks for that, with 200 ms between. A faster rate is for a server of one's own."""
        return self.rate <= 5


class Datamuse(Service):
    model_config = SettingsConfigDict(env_prefix="VERSEMILL_DATAMUSE_")
    name = "Datamuse"
    auth_hint = "check VERSEMILL_DATAMUSE_KEY; a key is required from February 2027"

    url: str = "https://api.datamuse.com"
    rate: Rate = 10
    quota: int | None = Field(default=100_000, ge=1)
    key: SecretStr | None = None
    key_name: str = "k"

    def credentials(self) -> tuple[dict[str, str], dict[str, str]]:
        return {}, {self.key_name: self.key.get_secret_value().strip()} if self.key else {}


class LanguageModel(Service):
    """Any OpenAI-compatible endpoint. It has no default, so no lyrics go out unasked."""

    model_config = SettingsConfigDict(env_prefix="VERSEMILL_LLM_")
    name = "LLM"
    auth_hint = "check VERSEMILL_LLM_KEY"
    expected_statuses = (
        200,
        400,
        404,
        422,
    )  # The last three mean that no question would do better.

    rate: Rate = 5
    timeout: float = Field(default=60, gt=0, le=600)
    key: SecretStr | None = None
    model: str | None = None  # A server with one model needs none.

    def credentials(self) -> tuple[dict[str, str], dict[str, str]]:
        key = self.key.get_secret_value().strip() if self.key else ""
        return {"Authorization": f"Bearer {key}"} if key else {}, {}
