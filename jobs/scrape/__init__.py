"""Catalogs from outside services."""

from ...common.batch.job.job import Job, Stage, lazily
from ...common.batch.tables.stages.definitions import (
    READ,
    check_output,
    check_tables,
    write_rows_of,
)
from .specs import GeniusSpec, LrclibSpec

GENIUS = Job(
    summary="Make a catalog of artists' songs from Genius. Needs VERSEMILL_GENIUS_TOKEN.",
    notice="Genius's terms forbid scraping and machine learning without its written permission.",
    spec=GeniusSpec,
    stages=[
        Stage("list", "io", lazily(__name__, ".genius:list_songs"), lambda *_: [{}], fresh=True),
        Stage("fetch", "io", lazily(__name__, ".genius:fetch_songs"), fresh=True),
        write_rows_of("fetch"),
    ],
    check=check_output,
    shown=["id", "artist", "title", "outcome"],
)
LRCLIB = Job(
    summary="Fill in the lyrics of a table of artists and titles from LRCLIB.",
    spec=LrclibSpec,
    stages=[
        READ,
        Stage("fetch", "io", lazily(__name__, ".lrclib:fetch_tracks"), fresh=True),
        write_rows_of("fetch"),
    ],
    check=check_tables,
    shown=["id", "artist", "title", "outcome"],
)
