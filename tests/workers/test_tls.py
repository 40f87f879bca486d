"""`rediss://` against a real Redis whose certificate, for 127.0.0.1, comes from a private CA."""

import re
import subprocess

import pytest
import redis

from harness import PASSWORD, SAMPLE, Redis, Worker, environment, free_port, until, versemill
from versemill import Client, InputError


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")

    def issue(name, *options):
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
        files = ["-subj", f"/CN={name}", "-keyout", f"{name}.key", "-out", f"{name}.pem"]
        command = ["openssl", "req", "-x509", *key, *files, *options]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)

    for name in ("ca", "other-ca"):
        issue(name, "-addext", "keyUsage=critical,keyCertSign")
    issue("server", "-CA", "ca.pem", "-CAkey", "ca.key", "-addext", "subjectAltName=IP:127.0.0.1")
    return folder


class TlsRedis(Redis):
    """It also has a plain port, on which the tests ask who has logged in."""

    def __init__(self, folder, certificates):
        self.tls_port, self._certificates = free_port(), certificates
        super().__init__(
            folder,
            *["--tls-port", str(self.tls_port), "--tls-auth-clients", "no"],
            *["--tls-ca-cert-file", certificates / "ca.pem"],
            *["--tls-cert-file", certificates / "server.pem"],
            *["--tls-key-file", certificates / "server.key"],
        )

    def tls_url(self, host, ca):
        query = f"?ssl_ca_certs={self._certificates}/{ca}.pem" if ca else ""
        return f"rediss://:{PASSWORD}@{host}:{self.tls_port}/0{query}"

    def logins_by_others(self):
        with redis.Redis.from_url(self.url) as own:
            commands = own.info("commandstats")
        calls = [commands.get(f"cmdstat_{name}", {}).get("calls", 0) for name in ("auth", "hello")]
        return sum(calls) - 1


@pytest.fixture
def server(tmp_path, certificates):
    server = TlsRedis(tmp_path, certificates)
    yield server
    server.kill()


@pytest.fixture
def start_worker(tmp_path):
    workers = []

    def start(url):
        workers.append(Worker(environment(broker=url), tmp_path / "worker.log", 1, "cpu"))
        return workers[-1]

    yield start
    for worker in workers:
        worker.kill()


def test_a_run_with_a_private_ca_and_a_client_certificate(server, certificates, start_worker, log):
    with redis.Redis.from_url(server.url) as own:
        own.config_set("tls-auth-clients", "yes")
    url = server.tls_url("127.0.0.1", "ca") + "&ssl_cert_reqs=CERT_REQUIRED"
    url += f"&ssl_certfile={certificates}/server.pem&ssl_keyfile={certificates}/server.key"
    start_worker(url).ready()
    assert Client(broker=url).submit("trial", log=log).wait(60).rows_written == 4


# OpenSSL gives the second reason if the server sends its CA along, as some builds of Redis do.
UNKNOWN_CA = "unable to get local issuer|self-signed certificate in certificate chain"
UNTRUSTED = pytest.mark.parametrize(
    ("host", "ca", "reason"),
    [
        ("127.0.0.1", None, UNKNOWN_CA),
        ("127.0.0.1", "other-ca", UNKNOWN_CA),
        ("localhost", "ca", "Hostname mismatch"),
    ],
    ids=["system-ca", "wrong-ca", "wrong-name"],
)


@UNTRUSTED
def test_commands_refuse_an_untrusted_server_before_logging_in(server, host, ca, reason):
    env = environment(broker=server.tls_url(host, ca))
    for command in (["score", SAMPLE], ["worker"]):
        (line,) = versemill(*command, env=env, status=1, timeout=60).stderr.splitlines()
        assert re.search(reason, line) and "ssl_ca_certs" in line and PASSWORD not in line
    assert server.logins_by_others() == 0


@UNTRUSTED
def test_celery_refuses_an_untrusted_server_that_appears_later(
    server, start_worker, host, ca, reason
):
    server.kill()
    worker = start_worker(server.tls_url(host, ca))
    until(lambda: "Waiting for it" in worker.log.read_text())
    server.start()
    until(lambda: re.search(f"{reason}|is ready", worker.log.read_text()))
    assert server.logins_by_others() == 0
    assert PASSWORD not in worker.log.read_text()


@pytest.mark.parametrize(
    "url",
    [
        "rediss://127.0.0.1:{port}/0?ssl_ca_certs=no-such.pem",
        "rediss://127.0.0.1:{port}/0?ssl_cert_reqs=sometimes",
        "redis://127.0.0.1:{port}/0?ssl_ca_certs=ca.pem",
    ],
)
def test_wrong_tls_options_are_wrong_input(url, log):
    with pytest.raises(InputError, match="VERSEMILL_BROKER"):
        Client(broker=url.format(port=free_port())).submit("trial", log=log)
