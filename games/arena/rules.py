"""A table's rules, as typed on a command line."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from games.engine.rules import PRESETS, Rules, conflict
from games.records.settings import check_rules
from games.records.values import BadRecord, Value


def parse_rules(words: Sequence[str], players: int) -> Rules:
    """Reads presets, `option=value` pairs and JSON objects, in order. Raises ValueError."""
    options = Rules()._asdict()
    for word in words:
        options |= _options(word.strip())
    if unknown := [name for name in options if name not in Rules._fields]:
        raise ValueError(f"{unknown[0]!a} is not a rule. Use only: {', '.join(Rules._fields)}.")
    try:
        rules = check_rules(Value({name: _tidy(name, value) for name, value in options.items()}))
    except BadRecord as fault:
        raise ValueError(f"{fault}.") from None
    if clash := conflict(rules, players):
        raise ValueError(": ".join(clash))
    return rules


def _options(word: str) -> dict[str, Any]:
    if word.startswith("{"):
        try:
            return dict(json.loads(word))
        except json.JSONDecodeError as error:
            raise ValueError(f"That is not JSON: {error}.") from None
    options: dict[str, Any] = {}
    for part in re.findall(r"[^,\s]+", word.lower()):
        name, is_pair, value = part.partition("=")
        if is_pair:
            options[name.replace("-", "_")] = value
        elif name in PRESETS:
            options |= PRESETS[name]._asdict()
        else:
            raise ValueError(f"{name!a} is not a preset. Use {', '.join(PRESETS)} or OPTION=VALUE.")
    return options


def _tidy(name: str, value: Any) -> Any:
    """The value with the type that the API gives it."""
    if name.endswith("_rank"):
        return str(value).upper()
    if isinstance(value, str):
        with suppress(ValueError):
            return json.loads(value)
    return value
