"""One rate limit per service for the whole fleet, on Redis's clock."""

from contextlib import suppress

from redis import RedisError

from ...common.contract.job import Wait
from ..limits import today
from .state import ClusterState

# A turn is taken only when it is due, never booked ahead, so a pause stops every worker at once.
_TAKE = """
local pause = redis.call('pttl', KEYS[2])
if pause > 0 then return {'pause', pause * 1000} end
local clock = redis.call('time')
local now = clock[1] * 1000000 + clock[2]
local due = tonumber(redis.call('get', KEYS[1]) or 0)
if due > now then return {'turn', due - now} end
if tonumber(ARGV[2]) > 0 then
    if tonumber(redis.call('get', KEYS[3]) or 0) >= tonumber(ARGV[2]) then return {'quota', 0} end
    redis.call('incr', KEYS[3])
    redis.call('expire', KEYS[3], 172800)
end
redis.call('set', KEYS[1], string.format('%.0f', now + ARGV[1]), 'ex', 86400)"""
_RELEASE = """
local clock = redis.call('time')
local due = clock[1] * 1000000 + clock[2] + ARGV[1]
redis.call('set', KEYS[1], string.format('%.0f', due), 'ex', 86400)"""
_PAUSE = """
if redis.call('pttl', KEYS[1]) < tonumber(ARGV[1]) then
    redis.call('set', KEYS[1], 1, 'px', ARGV[1])
end"""


class RedisLimits:
    def __init__(self, cluster: ClusterState) -> None:
        self._redis = cluster.redis

    def take(self, service: str, gap: float, quota: int | None) -> Wait | None:
        keys = [f"versemill:{kind}:{service}" for kind in ("turn", "pause", f"requests:{today()}")]
        try:
            refusal = self._redis.eval(_TAKE, 3, *keys, round(gap * 1e6), quota or 0)
        except RedisError:
            return Wait(1, is_pause=True)  # No request goes out unpaced.
        if not refusal:
            return None
        return Wait(refusal[1] / 1e6, refusal[0] == "pause", refusal[0] == "quota")

    def release(self, service: str, gap: float) -> None:
        with suppress(RedisError):
            self._redis.eval(_RELEASE, 1, f"versemill:turn:{service}", round(gap * 1e6))

    def pause(self, service: str, seconds: float) -> None:
        with suppress(RedisError):
            self._redis.eval(_PAUSE, 1, f"versemill:pause:{service}", int(seconds * 1000) + 1)
