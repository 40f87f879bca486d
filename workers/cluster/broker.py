"""Connects to the Redis in VERSEMILL_BROKER."""

from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from ...common.errors import InputError

TIMEOUT_SECONDS = 3


def verified(url: str) -> str:
    """The URL for both redis-py and Celery. Unless told to, Celery checks no certificate."""
    parts = urlsplit(url)
    if parts.scheme != "rediss":
        return url
    options = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"}
    options |= dict(parse_qsl(parts.query))
    # Celery's manual writes CERT_REQUIRED, which redis-py does not understand.
    options["ssl_cert_reqs"] = options["ssl_cert_reqs"].lower().removeprefix("cert_")
    for name in ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile"):
        if name in options and not Path(options[name]).is_file():
            raise InputError(f"VERSEMILL_BROKER: {name} names {options[name]}, which is no file")
    return parts._replace(query=urlencode(options)).geturl()


def connect(url: str) -> Any:
    """A client that opens its connections when it is first used."""
    try:
        client = redis.Redis.from_url(
            verified(url),
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 0),
            decode_responses=True,
        )
        client.connection_pool.make_connection()  # Refuses unknown options, without connecting.
    except (ValueError, TypeError, redis.RedisError):
        raise InputError(
            "VERSEMILL_BROKER is not a URL like redis://:PASSWORD@HOST:6379/0 or "
            "rediss://:PASSWORD@HOST:6379/0?ssl_ca_certs=FILE (percent-encode the password)"
        ) from None
    return client
