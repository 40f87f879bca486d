import json
import signal
import time
from pathlib import Path

import pytest

from faults import FAULTS, disturbed_score
from harness import SAMPLE, starts, until, versemill, write_catalog
from versemill import Client, RunError


def test_another_worker_takes_a_killed_ones_part_and_a_slow_part_is_not_repeated(cluster, log):
    first = cluster.start_worker().ready()
    run = Client().submit("trial", log=log, parts=1, seconds=7)
    until(lambda: starts(log))
    cluster.start_worker().ready()
    first.kill()
    assert run.wait(60).rows_written == 1
    assert len(starts(log)) == 2


def test_a_run_ends_with_no_client_after_redis_and_every_worker_were_lost(cluster, log):
    worker = cluster.start_worker().ready()
    run = Client().submit("trial", log=log, parts=6, seconds=0.4).id
    until(lambda: len(starts(log)) >= 3)
    worker.kill()
    cluster.redis.kill()
    assert "cannot reach Redis" in versemill("status", run).stdout
    cluster.redis.start()
    cluster.start_worker()
    assert Client(broker="").run(run).wait(60).rows_written == 6
    assert len(starts(log)) <= 7


def test_a_worker_goes_on_after_a_part_ended_while_redis_was_away(cluster, log):
    cluster.start_worker().ready()
    run = Client().submit("trial", log=log, parts=3, seconds=1)
    until(lambda: starts(log))
    cluster.redis.kill()
    time.sleep(2)
    cluster.redis.start()
    assert run.wait(60).rows_written == len(starts(log)) == 3


def test_a_worker_that_is_asked_to_stop_finishes_its_part(cluster, log):
    worker = cluster.start_worker().ready()
    run = Client().submit("trial", log=log, parts=2, seconds=1.5)
    until(lambda: starts(log))
    worker.process.send_signal(signal.SIGTERM)
    assert worker.process.wait(30) == 0
    cluster.start_worker()
    run.wait(60)
    assert sorted(part for part, _, _ in starts(log)) == ["0", "1"]


def test_a_small_run_passes_a_huge_one(cluster, log):
    cluster.start_worker().ready()
    huge = Client().submit("trial", log=log, parts=5000, seconds=0.2)
    until(lambda: len(starts(log)) > 2)
    Client().submit("trial", log=log + ".small", parts=2).wait(60)
    assert huge.status().parts_done < 100


def test_messages_are_small_and_hold_no_lyrics(cluster):
    cluster.start_worker(queues="io").ready()
    client = Client()
    client.submit("score", catalog=SAMPLE)
    (message,) = until(lambda: client.cluster.redis.lrange("cpu", 0, -1))
    assert json.loads(message)["content-type"] == "application/json"
    assert len(message) < 3000


def test_a_worker_of_another_version_does_no_part(cluster, log):
    run = Client().submit("trial", log=log)
    record = Path(Client().store.run_folder(run.id), "run.json")
    record.write_text(json.dumps(json.loads(record.read_text()) | {"version": "0.0.1"}))
    cluster.start_worker()
    with pytest.raises(RunError, match=r"the run needs 0\.0\.1"):
        Client(broker="").run(run.id).wait(60)
    assert starts(log) == []
    assert run.retry().wait(60).rows_written == 4


def test_a_worker_that_cannot_see_the_input_says_so(cluster, tmp_path):
    catalog = write_catalog(tmp_path / "a.csv", 3)
    run = Client().submit("score", catalog=catalog)
    catalog.unlink()
    worker = cluster.start_worker()
    with pytest.raises(RunError, match=r"no worker can do this run.*a\.csv does not exist"):
        run.wait(60)
    assert "a.csv does not exist" in worker.log.read_text()


@pytest.mark.skipif(not Path("/proc/self/cwd").exists(), reason="hides the store by Linux's /proc")
def test_a_worker_that_cannot_see_the_store_says_so(cluster, tmp_path, log, monkeypatch):
    # Each process finds this store under its own working folder.
    env = cluster.env(store="/proc/self/cwd/store")
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    cluster.start_worker(env=env).ready()
    monkeypatch.chdir(tmp_path)
    run = Client("/proc/self/cwd/store").submit("trial", log=log, parts=6)
    with pytest.raises(RunError, match="cannot see the run in the store"):
        run.wait(60)
    cluster.start_worker(env=env).ready()
    assert run.retry().wait(60).rows_written == 6


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("undisturbed")
    catalog = write_catalog(folder / "songs.csv", 60_000)
    Client(folder / "store", "").submit("score", catalog=catalog, out=folder / "a.csv").wait()
    return catalog, (folder / "a.csv").read_bytes()


@pytest.mark.parametrize("seed", range(3))
def test_faults_change_nothing_in_the_output(tmp_path, undisturbed, seed):
    catalog, wanted = undisturbed
    out, struck = disturbed_score(tmp_path, catalog, seed, (FAULTS * 2)[2 * seed : 2 * seed + 3])
    assert len(struck) >= 2
    assert out.read_bytes() == wanted
