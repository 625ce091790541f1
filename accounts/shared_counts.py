"""Rate limits that all processes count together, in Redis."""

import logging
import time
from functools import cache

from throttled import RedisStore, Throttled, per_min
from throttled.exceptions import StoreUnavailableError

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 1
REST_SECONDS = 10  # after a failure, so that not every request waits for a Redis that is down

_resting_until = 0.0


def wait_for(url: str, key: str, burst: int, per_minute: int, cost: int) -> float:
    """Spend, and give 0; or give the seconds until there is enough. While Redis is down it gives 0."""
    global _resting_until
    if time.monotonic() < _resting_until:
        return 0
    try:
        result = _limiter(url, burst, per_minute).limit(key, cost)
    except StoreUnavailableError as error:
        _resting_until = time.monotonic() + REST_SECONDS
        logger.warning("Redis did not answer, so each process counts attempts for itself: %r", error)
        return 0
    return max(result.state.retry_after, 1) if result.limited else 0


@cache
def _limiter(url: str, burst: int, per_minute: int) -> Throttled:
    options = {"SOCKET_TIMEOUT": TIMEOUT_SECONDS, "SOCKET_CONNECT_TIMEOUT": TIMEOUT_SECONDS}
    return Throttled(using="gcra", quota=per_min(per_minute, burst), store=RedisStore(url, options))
