"""A run that is done deletes its parts, but none that another run needs."""

from pathlib import Path

import pytest

from harness import SAMPLE, keeping_parts, starts, until
from versemill import Client, RunError
from versemill.workers import local
from versemill.workers.parts import perform


def receipts(tmp_path):
    return list(tmp_path.glob("store/work/*/*/receipt.json"))


def test_scoring_leaves_only_the_remembered_scores_and_the_result(tmp_path):
    run = Client().submit("score", catalog=SAMPLE, detail=True)
    assert len(run.result()) == run.status().rows_written == 30
    files = filter(Path.is_file, (tmp_path / "store").rglob("*"))
    left = {"/".join(file.relative_to(tmp_path).parts) for file in files if file.suffix != ".json"}
    others = {name for name in left if not name.startswith("store/work/kept-")}
    assert others == {f"store/runs/{run.id}/result.parquet"} != left
    assert not receipts(tmp_path)


def test_a_failed_run_keeps_its_parts_until_it_is_done(log, tmp_path):
    run = Client().submit("trial-io", log=log, raises=1)
    with pytest.raises(RunError):
        run.wait()
    assert len(receipts(tmp_path)) == 3
    Path(log + ".cured").touch()
    assert run.retry().wait().rows_written == 4
    assert not receipts(tmp_path)


def test_of_two_runs_that_share_parts_the_later_deletes_them(log, tmp_path):
    first = Client().submit("trial-io", log=log, parts=8, seconds=0.2, workers=1)
    until(lambda: starts(log))
    second = Client().submit("trial-io", log=log, parts=8, seconds=0.2)
    assert second.wait().rows_written == first.wait().rows_written == 8
    assert len(starts(log)) < 16 and not receipts(tmp_path)


def test_the_parts_of_a_killed_run_go_once_its_lease_is_over(log, tmp_path):
    keeping_parts(Client()).submit("trial-io", log=log).wait()
    assert len(receipts(tmp_path)) == 4
    client = Client()
    (twin,) = client.store.live_runs()
    client.store.open(twin.model_copy(update={"lease_seconds": 0}))
    client.submit("trial-io", log=log).wait()
    assert len(starts(log)) == 4 and not receipts(tmp_path)
    assert client.store.run_ids("active") == [] and client.run(twin.id).status().state == "failed"


def test_a_part_that_is_delivered_again_after_its_deletion_is_not_done(log, tmp_path, monkeypatch):
    sent = []
    monkeypatch.setattr(local, "perform", lambda *given: sent.append(given) or perform(*given))
    Client().submit("trial-io", log=log).wait()
    store, record, part, host = sent[0]
    assert perform(store, record, part, host._replace(is_mine=lambda: True)).kind == "lost"
    assert len(starts(log)) == 4 and not receipts(tmp_path)


def test_a_lasting_part_is_not_done_again(log):
    for _ in range(2):
        assert Client().submit("trial-lasting", log=log).wait().rows_written == 4
    assert len(starts(log)) == 4


def test_a_scheduler_that_dies_while_deleting_costs_no_part(cluster, log):
    cluster.start_worker(queues="io")
    client = Client()
    (run := client.submit("trial-io", log=log)).wait()
    Path(client.store.run_folder(run.id), "end.json").unlink()
    assert run.wait().rows_written == len(starts(log)) == 4
