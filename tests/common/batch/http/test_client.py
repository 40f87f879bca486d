"""The HTTP layer, through `scrape lrclib`, `lookup` and `pronounce`."""

import time
from email.utils import formatdate
from itertools import pairwise

import pandas as pd
import pytest

from harness import free_port, until
from services import KEY
from versemill import Client, RunError


def scrape(titles, **settings):
    tracks = pd.DataFrame({"artist": "A", "title": list(titles)})
    return Client().submit("scrape lrclib", tracks=tracks, **settings)


def numbered(count):
    return [f"song {number}" for number in range(count)]


def silence(handler):
    time.sleep(1)


def drip(handler):
    handler.send(200, "", {"Content-Length": 1000})
    for _ in range(30):
        handler.wfile.write(b" ")
        time.sleep(0.1)


@pytest.mark.parametrize(
    "fault",
    [
        (500, "oops"),
        (503, "busy"),
        (429, "slow down"),
        (402, "too much in flight", {"Retry-After": 0}),
        (200, "<html>not JSON</html>"),
        (200, '{"plainLyrics": "cu', {"Content-Length": 500}),
        (404, "<html>no such route</html>"),
        (302, "", {"Location": "/api/get?track_name=one&artist_name=A"}),
        silence,
        drip,
    ],
)
def test_a_transient_fault_costs_one_more_request(services, monkeypatch, fault):
    monkeypatch.setenv("VERSEMILL_LRCLIB_TIMEOUT", "0.4")
    services.faults["one"] = [fault]
    assert list(scrape(["one", "two"]).result().lyrics) == ["This is one", "This is two"]
    assert services.asked() == {"one": 2, "two": 1}
    assert services.requests[0].headers["User-Agent"].startswith("versemill/")


@pytest.mark.parametrize(
    ("faults", "reason"),
    [
        ([(500, "")] * 4, "HTTP status 500, 4 times"),
        ([(400, "")], "HTTP status 400"),
        ([(200, "x" * (9 << 20))], "larger than the limit"),
        ([(302, "", {"Location": f"http://127.0.0.1:{free_port()}/"})], "another site"),
    ],
    ids=["error", "bad-request", "huge", "redirect"],
)
def test_a_failure_is_not_stored_and_is_asked_again_alone(services, tmp_path, faults, reason):
    services.faults["one"] = list(faults)
    assert list(scrape(["one", "two"], out=tmp_path / "a.csv").result().title) == ["two"]
    assert reason in (tmp_path / "a.rejected.csv").read_text()
    assert len(scrape(["two", "one", "three"]).result()) == 3
    assert services.asked() == {"one": len(faults) + 1, "two": 1, "three": 1}


def test_refresh_asks_again_and_pruning_spares_answers(services):
    scrape(["one", "missing"]).wait()
    Client().prune(everything=True)
    scrape(["one", "missing"]).wait()
    assert services.asked() == {"one": 1, "missing": 1}
    scrape(["one"], refresh=True).wait()
    Client().prune(answers=True)
    scrape(["missing"]).wait()
    assert services.asked() == {"one": 2, "missing": 2}


def test_a_service_that_is_down_fails_the_run(services, monkeypatch):
    monkeypatch.setenv("VERSEMILL_LRCLIB_URL", f"http://127.0.0.1:{free_port()}")
    run = scrape(numbered(40))
    with pytest.raises(RunError, match="LRCLIB does not answer"):
        run.wait()
    monkeypatch.setenv("VERSEMILL_LRCLIB_URL", services.url + "/api")
    assert len(run.retry().result()) == 40


def test_a_long_pause_fails_the_run_with_the_reason(services):
    services.faults["one"] = [
        (429, "", {"Retry-After": formatdate(time.time() + 7200, usegmt=True)})
    ]
    with pytest.raises(RunError, match="asks us to wait 120 minutes"):
        scrape(["one"]).wait()


@pytest.fixture(params=["pool", "celery"])
def start(request, services, monkeypatch):
    """Set some variables and, on Celery, start three workers that have them."""

    def start(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"VERSEMILL_{name.upper()}", str(value))
        if request.param == "pool":
            return []
        cluster = request.getfixturevalue("cluster")
        return [worker.ready() for worker in [cluster.start_worker() for _ in range(3)]]

    return start


def test_one_rate_and_one_pause_for_everyone(services, start):
    start(lrclib_rate=20)
    services.delay, services.faults["song 20"] = 0.1, [(429, "", {"Retry-After": 2})]
    assert len(scrape(numbered(150)).result()) == 150
    times = sorted(request.time for request in services.requests)
    # A busy machine may deliver a few together, but separate limits would double the rate.
    assert services.most_in_a_second() <= 25
    assert max(later - earlier for earlier, later in pairwise(times)) > 1.5


def test_lrclib_is_asked_one_request_at_a_time(services, start):
    start(lrclib_rate=5)
    services.delay = 0.3
    for run in [scrape(f"{name} {number}" for number in range(3)) for name in "ab"]:
        run.wait()
    assert (services.most_open, len(services.requests)) == (1, 6)


def pronounce(words):
    return Client().submit("pronounce", text=" ".join(words), llm=True)


@pytest.mark.parametrize(("setting", "most"), [("", 1), (2, 2)])
def test_requests_in_flight_are_capped_for_all_runs_together(services, start, setting, most):
    start(llm_concurrency=setting)
    services.delay = 0.3
    for run in [pronounce(f"zee{one}{two}" for two in "aeiou") for one in "pkt"]:
        run.wait()
    assert (services.most_open, len(services.requests)) == (most, 15)


def test_a_slot_outlasts_a_lease_period_but_not_its_worker(services, cluster):
    first = cluster.start_worker().ready()
    services.faults["zeepo"] = [lambda handler: time.sleep(60)]
    slow = pronounce(["zeepo"])
    until(lambda: services.requests)
    cluster.start_worker().ready()
    waiting = pronounce(["blorf"])
    time.sleep(4)
    assert len(services.requests) == 1
    first.kill()
    assert [run.wait(45).rows_written for run in (waiting, slow)] == [1, 1]


def lookup(text, store=None):
    catalog = pd.DataFrame({"lyrics": [text]})
    return Client(store).submit("lookup", catalog=catalog, source="datamuse")


def test_the_quota_survives_an_emptied_redis_and_spans_stores(services, cluster, tmp_path):
    cluster.start_worker(processes=2, env=cluster.env(datamuse_quota=13))
    lookup("one two").wait()
    Client().cluster.redis.flushall()
    lookup("three").wait()
    assert len(services.requests) == 10
    with pytest.raises(RunError, match="13 requests a day"):
        lookup("four five six", tmp_path / "other-store").wait()
    assert len(services.requests) == 13


def test_the_quota_spans_runs_and_retry_goes_on(services, start, tmp_path):
    workers = start(datamuse_quota=13)
    lookup("one two").wait()
    run = lookup("three four five six")
    with pytest.raises(RunError, match="13 requests a day"):
        run.wait()
    assert len(services.requests) == 13
    for worker in workers:
        worker.kill()
    start(datamuse_quota=100)
    assert run.retry().result().word.nunique() == 4
    assert len(services.requests) == 16
    stored = b"".join(path.read_bytes() for path in (tmp_path / "store").rglob("*.json"))
    assert KEY not in stored.decode() + "".join(worker.log.read_text() for worker in workers)


def test_a_kill_repeats_only_the_requests_in_flight(services, cluster):
    env = cluster.env(lrclib_rate=20)
    first = cluster.start_worker(env=env).ready()
    run = scrape(numbered(50))
    until(lambda: len(services.requests) >= 25)
    first.kill()
    cluster.start_worker(env=env)
    assert len(run.result()) == 50
    assert len(services.requests) <= 54
