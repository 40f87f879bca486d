import signal
import subprocess

import pandas as pd
import pytest

from harness import SAMPLE, signal_group, start_command, until

RHYMES = {"night": "light bite", "time": "rhyme lime", "day": "way play", "cat": "hat mat"}


@pytest.fixture
def start(tmp_path):
    rows = [(word, one, "perfect") for word, rhymes in RHYMES.items() for one in rhymes.split()]
    pd.DataFrame(rows, columns=["word", "rhyme", "kind"]).to_csv(
        tmp_path / "groups.csv", index=False
    )
    command = "label", tmp_path / "groups.csv", "-o", tmp_path / "labels.csv"
    return lambda *more: start_command(*command, *more, stdin=subprocess.PIPE)


def candidates(output):
    return [line.split(": ")[1] for line in output.splitlines() if line.startswith("Candidate")]


def test_answers_skips_and_undo(start, tmp_path):
    shown = candidates(start("--catalog", SAMPLE).communicate("y\nwhat\ns\nY\nu\nno\nq\n")[0])
    labels = pd.read_csv(tmp_path / "labels.csv")
    assert labels[["b", "rhyme"]].to_numpy().tolist() == [[shown[0], 1], [shown[2], 0]]
    assert shown[4:] == shown[2:4]
    assert set(labels.a) <= set(RHYMES)


def test_it_goes_on_after_a_kill_until_no_pair_is_left(start, tmp_path):
    first = start()
    first.stdin.write("y\n")
    first.stdin.flush()
    until((tmp_path / "labels.csv").exists)
    assert "another versemill label" in start().communicate("n\n")[1]
    signal_group(first, signal.SIGKILL)
    first.communicate()

    assert "no more candidates" in start().communicate("n\n" * 50)[0]
    labels = pd.read_csv(tmp_path / "labels.csv")
    assert list(labels.rhyme) == [1] + [0] * 29
    assert len(set(map(frozenset, zip(labels.a, labels.b, strict=True)))) == 30


def test_another_file_is_left_as_it_is(start, tmp_path):
    (tmp_path / "labels.csv").write_text("a,b,rhyme\nx,y,perhaps\n")
    assert "line 2" in start().communicate("y\n")[1]
    assert (tmp_path / "labels.csv").read_text() == "a,b,rhyme\nx,y,perhaps\n"
