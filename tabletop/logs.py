"""The log is safe to paste into a bug report."""

import logging
import re

# Django names the path of a request that failed, and some paths are keys to a seat.
SECRETS = re.compile(
    r"((?:/|%2F)(?:join|seat|link|invites|webhooks/\d+|reset)(?:/|%2F)|Bearer |tabletop_session=)[\w-]{16,}",
    re.I,
)


class WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return SECRETS.sub(r"\1[hidden]", super().format(record))
