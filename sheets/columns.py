import json
from typing import Any

from django.db import models


class JsonText(models.Field):
    """JSON kept as text. PostgreSQL's own JSON column would reorder keys, and SQLite's would not."""

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, expression: Any, connection: Any) -> Any:
        return None if value is None else json.loads(value)

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else json.dumps(value, ensure_ascii=False, separators=(",", ":"))
