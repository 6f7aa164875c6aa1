"""What happened in a step. Views, statistics and tests all read the same events."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Event:
    time: float
    name: str
    details: Mapping[str, Any]

    def to_json(self) -> str:
        return json.dumps({"t": round(self.time, 4), "event": self.name, **self.details})
