"""What happened on one night, read from the log as one viewer sees it."""

from campaigns.recap.night import Recap, as_text, rows_of

__all__ = ["Recap", "as_text", "rows_of"]
