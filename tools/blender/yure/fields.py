"""The library's table of settings."""

from __future__ import annotations

import json
from dataclasses import dataclass

from .bridge import call, library


@dataclass
class Field:
    name: str  # Its key. A dot puts it in a group.
    type: str
    unit: str
    help: str
    min: float
    max: float
    is_length: bool
    kinds: int  # A bit for each shape or kind of link that has it. 0: all.
    of_preset: bool
    initial: list[float]
    choices: list[str]


_table = json.loads(call(library.bridge_fields)[1][0])

CHAIN_PRESETS: list[str] = _table["chain_presets"]
WIND_PRESETS: list[str] = _table["wind_presets"]
# By the name of a rig file's list, or "rig" for its top level.
FIELDS = {name: [Field(**each) for each in fields] for name, fields in _table["fields"].items()}
