"""`-` on the command line."""

import bz2
import gzip
import io
import json
import lzma
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pandas as pd
import pytest

from harness import SAMPLE, start_command, versemill, write_catalog
from versemill import Client, InputError
from versemill.client.stdio import StandardInput, spooled

SONGS = pd.DataFrame({"title": ["A", "B"], "lyrics": ["I keep, the light\nall night", "a day"]})
TABLE = SONGS.to_csv(index=False).encode()


def written(write):
    write(buffer := io.BytesIO())
    return buffer.getvalue()


def zipped(file):
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("songs.csv", TABLE)


CONTENTS = [
    (".csv", TABLE),
    (".csv", TABLE.decode().encode("utf-16")),
    (".csv", b"lyrics\nnight\nday\n"),
    (".csv", b"Jahr;Songtext\n1999;Nacht\n"),
    (".csv", SONGS.to_csv(sep="\t").encode()),
    (".csv.gz", gzip.compress(TABLE, mtime=0)),
    (".csv.bz2", bz2.compress(TABLE, 3)),
    (".csv.xz", lzma.compress(TABLE)),
    (".csv.zip", written(zipped)),
    (".json", SONGS.to_json(orient="records", indent=2).encode()),
    (".json", SONGS.to_json(orient="index").encode() + b"\n"),
    (".jsonl", SONGS.to_json(orient="records", lines=True).encode()),
    (".parquet", written(SONGS.to_parquet)),
    (".xlsx", written(SONGS.to_excel)),
    (".txt", b"Oh, night\nOh, light\n"),
    (".txt", b"[Verse 1]\nnight\n"),
    (".txt", b"[00:01,50]night\n[00:02,50]light\n"),
    (".txt", b"{title: Night}\n[G]night\n"),
]


@pytest.mark.parametrize(("ending", "content"), CONTENTS, ids=[ending for ending, _ in CONTENTS])
def test_the_format_is_told_from_the_content(monkeypatch, ending, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    with spooled(StandardInput()) as file:
        assert (file.name, file.read_bytes()) == (f"stdin{ending}", content)


def piped(text, *arguments, **options):
    process = start_command(*arguments, stdin=subprocess.PIPE, **options)
    return *process.communicate(text), process.returncode


def test_rows_go_through_a_pipe_and_rejects_are_kept(client, tmp_path):
    lines = '{"lyrics": "night\\nlight"}\n{"lyrics": broken\n{"lyrics": "day"}\n'
    out, err, status = piped(lines, "score", "-", "-o", "-", cwd=tmp_path)
    assert (status, list(pd.read_csv(io.StringIO(out)).words)) == (0, [2, 1])
    assert "3 rows in, 2 scored, 1 rejected" in err
    assert "broken" in Path(re.search("Rejected rows: (.*)", err)[1]).read_text()
    assert [path.name for path in tmp_path.iterdir()] == ["store"]


def test_other_formats_a_page_and_a_job_file(tmp_path):
    scores = versemill("score", SAMPLE, "-o", "-", "--format", "jsonl").stdout
    assert all("words" in json.loads(line) for line in scores.splitlines())
    assert piped(scores, "report", "-", "-o", "-")[0].lower().startswith("<!doctype html>")
    steps = '[steps.one]\njob = "rhyme"\na = "cat"\nb = "hat"\nout = "one.csv"'
    piped(steps, "submit", "-", cwd=tmp_path)
    assert "perfect" in (tmp_path / "one.csv").read_text()


def test_a_closed_pipe_is_no_fault(tmp_path):
    process = start_command("score", write_catalog(tmp_path / "a.csv", 1000), "-o", "-")
    assert process.stdout.readline().startswith('"id"')
    process.stdout.close()
    assert "Error" not in process.stderr.read()
    assert process.wait() == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["score", "-"], "standard input is empty"),
        (["score", "-", "--lexicon", "-"], "only once"),
        (["score", SAMPLE, "--format", "tsv"], "goes with -o -"),
        (["train", "style", SAMPLE, "-o", "-"], "a model is a folder"),
        (["predict", "-", SAMPLE], "write ./- for a file"),
    ],
)
def test_refusals(arguments, message):
    assert message in versemill(*arguments, status=2, stdin=subprocess.DEVNULL).stderr


def test_a_path_to_a_dash_names_a_file(tmp_path):
    versemill("rhyme", "cat", "hat", "-o", "./-", cwd=tmp_path)
    assert (tmp_path / "-").is_dir()
    with pytest.raises(InputError, match=r"write \./-"):
        Client().submit("rhyme", a="cat", b="hat", out="-")
