"""Small JSON files that carry their format's version."""

import json
from typing import Self

from pydantic import BaseModel, ValidationError

from ...errors import RunError
from .paths import read_bytes, write_bytes


class Record(BaseModel):
    format: int = 1

    def save(self, path: str, durable: bool = True) -> None:
        # Not pydantic's writer: it refuses the surrogates that stand for odd bytes in file names.
        write_bytes(path, json.dumps(self.model_dump(mode="json")).encode(), durable)

    @classmethod
    def load(cls, path: str) -> Self | None:
        """None if the file is missing or damaged."""
        try:
            content = json.loads(read_bytes(path))
        except (FileNotFoundError, NotADirectoryError, ValueError):
            return None
        found = content.get("format") if isinstance(content, dict) else None
        if not isinstance(found, int):
            return None
        if found > cls.model_fields["format"].default:
            raise RunError(f"{path} was written by a later versemill: upgrade to read it")
        try:
            return cls.model_validate(content)
        except ValidationError:
            return None
