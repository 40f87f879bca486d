"""Settings from the environment."""

from typing import Self

import platformdirs
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from ..errors import InputError
from .storage.paths import to_path


class Environment(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="VERSEMILL_", env_ignore_empty=True)

    @classmethod
    def read(cls, **given: object) -> Self:
        try:
            return cls(**{name: value for name, value in given.items() if value is not None})  # type: ignore[arg-type]
        except ValidationError as error:
            first = error.errors()[0]  # Its text would quote the value, which may be a password.
            reason = first["msg"].removeprefix("Value error, ")
            reason = "it is needed here, but not set" if first["type"] == "missing" else reason
            raise InputError(
                f"{cls.model_config['env_prefix']}{str(first['loc'][0]).upper()}: {reason}"
            ) from None


class Settings(Environment):
    store: str = Field(default_factory=lambda: platformdirs.user_data_dir("versemill"))
    broker: SecretStr | None = None
    dask: str | None = None
    lease_seconds: float = Field(default=30, ge=1, le=86_400)
    keep_days: float = Field(default=14, gt=0)

    @field_validator("store")
    @classmethod
    def _absolute(cls, store: str) -> str:
        return to_path(store)

    @field_validator("broker")
    @classmethod
    def _redis(cls, broker: SecretStr | None) -> SecretStr | None:
        if broker and not broker.get_secret_value().startswith(("redis://", "rediss://")):
            raise ValueError("must begin with redis:// or rediss://")
        return broker or None
