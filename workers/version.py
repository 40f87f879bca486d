"""What must be the same on two machines for their results to be the same."""

from functools import cache

from ..common.batch.storage.paths import fingerprint
from ..common.lyrics.features.version import DATA_PACKAGES
from ..common.runtime.cache import digest_source, release_of


@cache
def code_version() -> str:
    parts = [digest_source("common", "jobs", "workers"), *map(release_of, DATA_PACKAGES)]
    return f"{release_of('versemill')}+{fingerprint(parts)[:10]}"
