"""The store, inputs and outputs on an S3 server."""

import json
import shutil
import subprocess
import uuid

import boto3
import pandas as pd
import pytest

from harness import BIN, ROOT, SAMPLE, free_port, is_listening, until, versemill
from small_encoder import write_encoder

SECRET = "a-secret-for-no-log"


@pytest.fixture(scope="module")
def endpoint():
    port = free_port()
    command = [BIN / "moto_server", "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        until(lambda: is_listening(port))
        yield f"http://127.0.0.1:{port}"
        server.kill()


@pytest.fixture
def bucket(endpoint, monkeypatch):
    for name, value in {
        "AWS_ENDPOINT_URL": endpoint,
        "AWS_ACCESS_KEY_ID": "tester",
        "AWS_SECRET_ACCESS_KEY": SECRET,
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
    }.items():
        monkeypatch.setenv(name, value)
    return boto3.Session().resource("s3").create_bucket(Bucket=uuid.uuid4().hex)


def content(bucket, key):
    return bucket.Object(key).get()["Body"].read()


@pytest.fixture
def wanted(tmp_path):
    versemill("score", SAMPLE, "-o", tmp_path / "wanted.csv", "--workers", 1)
    return (tmp_path / "wanted.csv").read_bytes()


def test_everything_on_s3_without_a_broker(wanted, bucket, monkeypatch):
    root = f"s3://{bucket.name}"
    monkeypatch.setenv("VERSEMILL_STORE", f"{root}/store")
    bucket.upload_file(str(SAMPLE), "in/songs.csv")
    versemill("score", f"{root}/in/*.csv", "-o", f"{root}/scores.csv")
    assert content(bucket, "scores.csv") == wanted

    versemill("score", f"{root}/in", "-o", f"{root}/scores")
    assert json.loads(content(bucket, "scores/_manifest.json"))["rows_written"] == 30
    assert (
        "30 rows in"
        in versemill(
            "rhyme", "--pairs", f"{root}/scores", "--column", "a=artist", "--column", "b=title"
        ).stdout
    )
    versemill("score", f"{root}/in", "-o", f"{root}/in/songs.csv", status=2)
    versemill("score", SAMPLE, "-o", f"{root}/in", status=2)
    versemill("prune", "--all")
    left = {found.key for found in bucket.objects.filter(Prefix="s")} - {"store/work/pruned.json"}
    assert {key.partition("/")[0] for key in left} == {"scores.csv", "scores"}


def test_local_files_travel_through_the_store(wanted, bucket, cluster, tmp_path):
    env = cluster.env(store=f"s3://{bucket.name}/store")
    catalog, out = shutil.copy(SAMPLE, tmp_path / "songs.csv"), tmp_path / "scores.csv"
    run = versemill("score", catalog, "-o", out, "--detach", env=env).stdout.strip()
    catalog.unlink()
    worker = cluster.start_worker(env=env)
    until(lambda: json.loads(versemill("status", run, "--json", env=env).stdout)["state"] == "done")
    versemill("prune", "--all", env=env)
    assert not out.exists()
    assert str(out) in versemill("wait", run, env=env).stdout
    assert out.read_bytes() == wanted

    chain = shutil.copytree(ROOT / "data", tmp_path / "data") / "chain.toml"
    versemill("submit", chain, env=env)
    assert versemill("submit", chain, env=env).stdout.count("up to date") == 2
    assert len(pd.read_csv(tmp_path / "out/names.csv")) == 30
    stored = b"".join(content(bucket, found.key) for found in bucket.objects.all())
    assert SECRET.encode() not in stored + worker.log.read_bytes()


def test_models_and_reports_travel_too(bucket, cluster, tmp_path):
    env = cluster.env(store=f"s3://{bucket.name}/store", lease_seconds=20)
    cluster.start_worker(env=env)
    model, scores = tmp_path / "model", tmp_path / "scores.csv"
    write_encoder(encoder := tmp_path / "encoder", 0)
    for command in (
        ["train", "style", SAMPLE, "--label", "genre", "--encoder", encoder, "-o", model],
        ["evaluate", model, SAMPLE, "-o", tmp_path / "figures.csv"],
        ["score", SAMPLE, "--style-model", model, "-o", scores],
        ["report", scores, "--artists", tmp_path / "artists.csv", "-o", tmp_path / "report.html"],
    ):
        assert f"Output: {command[-1]}" in versemill(*command, env=env).stdout
    assert pd.read_csv(scores).predicted_genre[0] == "rap"
    for name in ("model/card.md", "figures.confusion.png", "artists.csv", "report.html"):
        assert (tmp_path / name).stat().st_size


def test_a_store_that_cannot_be_reached(bucket, monkeypatch):
    monkeypatch.setenv("VERSEMILL_STORE", "s3://no-such-bucket/store")
    assert "cannot use the store" in versemill("score", SAMPLE, status=1).stderr
    monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{free_port()}")
    (line,) = versemill("status", status=1).stderr.splitlines()
    assert "cannot use the store" in line
