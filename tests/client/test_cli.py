import json
import re
import subprocess
import sys

import pytest

from harness import PASSWORD, SAMPLE, environment, free_port, versemill


def test_the_sample_ends_with_a_table_and_the_counts():
    lines = versemill("score", SAMPLE).stdout.splitlines()
    assert lines[0].split() == ["artist", "title", "language", "words", "mtld", "rhyme_density"]
    assert lines[-1] == "30 rows in, 30 scored, 0 rejected"


def test_the_last_line_names_the_rejects(tmp_path):
    (tmp_path / "a.csv").write_text("id,lyrics\n1,la\n1,la\n2,x,y\n")
    assert versemill("score", "a.csv", "-o", "b.jsonl", cwd=tmp_path).stdout.splitlines() == [
        f"3 rows in, 2 scored, 1 rejected; 1 repeated id kept. Output: {tmp_path}/b.jsonl. "
        f"Rejected rows: {tmp_path}/b.rejected.csv"
    ]


def test_two_phrases():
    a, b, score, kind = versemill("rhyme", "night", "light").stdout.split()[-4:]
    assert (a, b, kind, round(float(score), 1)) == ("night", "light", "perfect", 1)


def test_titles_stay_text_in_the_terminal(tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({"title": "[red]\x1b[2J", "lyrics": "la"}))
    assert "[red]\ufffd[2J" in versemill("score", tmp_path / "a.jsonl").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["score", "missing.csv"], "missing.csv does not exist"),
        (["score", "empty.csv"], "empty.csv is empty"),
        (["score", "tracks.csv"], "no lyrics column (found: title, bpm)"),
        (["score", SAMPLE, "-o", SAMPLE], "would replace the input"),
        (["score", SAMPLE, "-o", "."], "files that are not ours"),
        (["score", SAMPLE, "-o", "store/runs/a.csv"], "inside the store"),
        (["score", SAMPLE, "--detach"], "needs a broker"),
        (["score", SAMPLE, "--column", "lyrics"], "NAME=VALUE"),
        (["score", SAMPLE, "--column", "id=isrc"], "no 'isrc' column"),
        (["score", SAMPLE, "--language", "english"], "no language code"),
        (["score", SAMPLE, "--encoding", "zip"], "no text encoding"),
        (["score", SAMPLE, "--limit", "0"], "limit"),
        (["rhyme", "alone"], "two phrases"),
        (["status", "../x"], "there is no run"),
        (["worker"], "needs a broker"),
    ],
)
def test_wrong_input_is_one_line_and_status_2(tmp_path, arguments, message):
    (tmp_path / "empty.csv").touch()
    (tmp_path / "tracks.csv").write_text("title,bpm\nA,120\n")
    (line,) = versemill(*arguments, status=2, cwd=tmp_path).stderr.splitlines()
    assert message in line


@pytest.mark.parametrize("arguments", [["--help"], ["score", "--help"], ["status"]])
def test_light_commands_import_no_heavy_library(arguments):
    imported = versemill(*arguments, env=environment() | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "typer" in imported
    assert not re.findall(r"\| +(numba|pandas|pyarrow|celery)$", imported, re.MULTILINE)


def test_scoring_a_small_file_imports_nothing_heavy_and_no_other_job(tmp_path):
    script = """import atexit, sys
atexit.register(lambda: print(*sys.modules))
from versemill.client.cli import main
main()"""
    command = [sys.executable, "-c", script, "score", SAMPLE, "--detail", "-o", tmp_path / "a.csv"]
    subprocess.check_output(command, env=environment(store=tmp_path / "first"))  # It may build.
    modules = subprocess.check_output(command, text=True).splitlines()[-1].split()
    heavy = "celery cffi filelock loky pandas redis rich scipy.linalg sklearn"
    assert "pyarrow" in modules and not set(heavy.split()) & set(modules)
    jobs = {name.split(".")[2] for name in modules if name.startswith("versemill.jobs.")}
    assert jobs == {"score"}


def test_a_plain_script_beside_modules_of_the_same_names(tmp_path):
    (tmp_path / "common.py").write_text("raise SystemExit('shadowed')")
    script = f"""from versemill import Client
print(len(Client().submit("score", catalog={str(SAMPLE)!r}).result()))"""
    (tmp_path / "jobs.py").write_text(script)
    assert subprocess.check_output([sys.executable, "jobs.py"], cwd=tmp_path, text=True) == "30\n"


def test_detach_status_and_wait(tmp_path, cluster):
    submitted = versemill("score", SAMPLE, "-o", tmp_path / "a.csv", "--detach")
    run = submitted.stdout.strip()
    assert "no worker serves the cpu queue" in submitted.stderr
    assert json.loads(versemill("status", run, "--json").stdout)["state"] == "queued"
    assert "no worker serves the cpu queue" in versemill("doctor", status=1).stdout
    assert "still queued" in versemill("wait", run, "--timeout", 0, status=1).stderr

    worker = cluster.start_worker().ready()
    assert versemill("wait", run).stdout.startswith("30 rows in, 30 scored, 0 rejected")
    wanted = {"state": "done", "parts": 4, "parts_done": 4, "rows_in": 30, "rows_written": 30}
    assert json.loads(versemill("status", run, "--json").stdout).items() >= wanted.items()
    listing = versemill("status").stdout
    assert run in listing and "cpu 1" in listing
    printed = listing + versemill("status", run).stdout + versemill("doctor").stdout
    stored = b"".join(path.read_bytes() for path in (tmp_path / "store").rglob("*.json"))
    assert PASSWORD not in printed + worker.log.read_text() + stored.decode()


@pytest.mark.parametrize(
    ("broker", "status"),
    [
        (f"redis://:{PASSWORD}@127.0.0.1:{free_port()}/0", 1),
        (f"amqp://:{PASSWORD}@127.0.0.1", 2),
        (f"redis://:{PASSWORD}/#@127.0.0.1", 2),
    ],
    ids=["closed", "not-redis", "malformed"],
)
def test_a_bad_broker_is_named_without_its_password(broker, status):
    (line,) = versemill(
        "score", SAMPLE, env=environment(broker=broker), status=status
    ).stderr.splitlines()
    assert "VERSEMILL_BROKER" in line and PASSWORD not in line


def test_a_store_that_cannot_be_written(tmp_path):
    (tmp_path / "store").touch()
    assert "cannot use the store" in versemill("score", SAMPLE, status=1).stderr
    assert "FAULT" in versemill("doctor", status=1).stdout
