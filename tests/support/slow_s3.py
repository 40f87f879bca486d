"""moto's S3 server on loopback, with a delay before each answer and a log of the requests."""

import logging
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from harness import free_port, is_listening, until

SECRET = "a-secret-for-no-log"


@contextmanager
def s3_server(log, delay=0.0):
    """Gives the variables that point a process at it."""
    port = free_port()
    with subprocess.Popen([sys.executable, __file__, str(port), str(delay), log]) as server:
        try:
            until(lambda: is_listening(port))
            yield {
                "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
                "AWS_ACCESS_KEY_ID": "tester",
                "AWS_SECRET_ACCESS_KEY": SECRET,
                "AWS_DEFAULT_REGION": "us-east-1",
                "AWS_EC2_METADATA_DISABLED": "true",
            }
        finally:
            server.kill()


def requests(log):
    """Each one's method and path, and how many were under way as it came."""
    lines = (line.split("\t") for line in Path(log).read_text().splitlines())
    return [(method, path, int(under_way)) for method, path, under_way in lines]


def _serve(port, delay, log):
    from moto.server import create_backend_app
    from werkzeug.serving import make_server

    s3, under_way = create_backend_app("s3"), []

    def delayed(environ, start_response):
        under_way.append(None)
        log.write(f"{environ['REQUEST_METHOD']}\t{environ['PATH_INFO']}\t{len(under_way)}\n")
        try:
            time.sleep(delay)
            return s3(environ, start_response)
        finally:
            under_way.pop()

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    make_server("127.0.0.1", port, delayed, threaded=True).serve_forever()


if __name__ == "__main__":
    with Path(sys.argv[3]).open("a", buffering=1) as file:
        _serve(int(sys.argv[1]), float(sys.argv[2]), file)
