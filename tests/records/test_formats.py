"""What format 3 adds, and what the earlier formats may not have."""

import json
from pathlib import Path

import pytest

from games.engine.rules import PRESETS
from games.records.verify import BadRecord, verify
from tests.records.scribe import Scribe

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def record():
    return Scribe(8, rules=PRESETS["family"]).fill().finish(lateness=0.1).record()


def test_a_reshuffle_must_be_marked_and_follow_from_the_secret(record):
    verify(record)
    entry = next(e for e in record["log"] if e.get("reshuffled") and e["type"] == "draw")
    del entry["reshuffled"]
    with pytest.raises(BadRecord, match=f"seq {entry['seq']}, reshuffled: expected true"):
        verify(record)
    entry["reshuffled"] = True
    entry["cards"][-1] = "AS" if entry["cards"][-1] != "AS" else "KS"
    with pytest.raises(BadRecord, match=f"seq {entry['seq']}, cards"):
        verify(record)


def test_no_other_entry_may_claim_one(record):
    next(entry for entry in record["log"] if entry["type"] == "play")["reshuffled"] = True
    with pytest.raises(BadRecord, match="reshuffled: expected nothing"):
        verify(record)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [({"hand_size": 6}, "rules.hand_size: At most 44"), ({"skip_rank": "A"}, "rules.skip_rank")],
)
def test_its_rules_must_go_together(record, change, complaint):
    with pytest.raises(BadRecord, match=complaint):
        verify(record | {"rules": record["rules"] | change})


@pytest.mark.parametrize("rule", [{"reshuffle": True}, {"draw": "once_and_play"}])
def test_an_earlier_format_has_no_house_rule(rule):
    record = json.loads((FIXTURES / "1.0.0" / "record.json").read_bytes())
    verify(record)
    with pytest.raises(BadRecord, match="house rules need format 3"):
        verify(record | {"rules": record["rules"] | rule})


def test_only_format_3_calls_the_time_limit_by_its_name():
    record = json.loads((FIXTURES / "1.1.0" / "record-time-limit.json").read_bytes())
    assert (record["format_version"], record["end_reason"]) == (2, "round_limit")
    verify(record)
    record["end_reason"] = record["log"][-1]["end_reason"] = "time_limit"
    with pytest.raises(BadRecord, match='end_reason: expected "round_limit"'):
        verify(record)
    verify(record | {"format_version": 3, "rules": PRESETS["standard"]._asdict() | record["rules"]})
