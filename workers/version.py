"""What must be the same on two machines for their results to be the same."""

from functools import cache
from importlib.metadata import version

from ..common.batch.storage.paths import fingerprint
from ..common.lyrics.features.version import DATA_PACKAGES
from ..common.runtime.cache import digest_source


@cache
def code_version() -> str:
    parts = [digest_source("common", "jobs", "workers"), *map(version, DATA_PACKAGES)]
    return f"{version('versemill')}+{fingerprint(parts)[:10]}"
