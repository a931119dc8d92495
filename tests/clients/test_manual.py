"""The schema serves as the manual."""

import json
from collections import Counter

import httpx
import pytest
from django.test import Client

from config.api.problems import STATUSES
from tests.clients.schemas import check, nodes, today
from tests.docs.guides import DOCS
from tests.support.players import local_client, ok


def test_every_operation_has_a_description_of_its_own():
    firsts = {
        name: operation["description"].split("\n\n")
        for name, operation in today().operations.items()
    }
    # The last paragraph tells which token it needs.
    assert [name for name, paragraphs in firsts.items() if len(paragraphs) < 2] == []
    assert [text for text, n in Counter(each[0] for each in firsts.values()).items() if n > 1] == []


def test_no_two_components_share_a_docstring():
    told = Counter(
        each["description"] for each in today().components.values() if "description" in each
    )
    assert [text for text, count in told.items() if count > 1] == []


def test_each_enumeration_is_listed_once_under_a_name():
    named = {name: each for name, each in today().components.items() if "enum" in each}
    lists = Counter(tuple(sorted(each["enum"])) for each in named.values())
    assert [values for values, count in lists.items() if count > 1] == []
    assert len(named["Card"]["enum"]) == 52
    inline = [node for node in nodes(today().document) if "enum" in node and "type" in node]
    assert [node for node in inline if node not in named.values()] == []


def test_a_default_is_told_in_words():
    assert not any("default" in node for node in nodes(today().components))
    assert "`4`" in today().components["NewGame"]["properties"]["players"]["description"]


def test_every_reference_leads_somewhere():
    for node in nodes(today().document):
        assert today().resolve(node) is not None


def test_every_problem_code_is_listed_by_some_operation():
    listed = {code for node in nodes(today().document) for code in node.get("x-problem-codes", ())}
    assert set(STATUSES) - listed == {"method_not_allowed", "server_error"}


def test_an_operation_tells_its_scope():
    operations = today().operations
    assert operations["move"]["security"] == [{"token": ["play"]}]
    assert "without scopes" in operations["create_token"]["description"]
    assert "security" not in operations["register"]


def test_the_streams_name_their_events_and_warn_of_swagger():
    for name in ("stream_game", "stream_my_games"):
        operation = today().operations[name]
        assert "Swagger UI cannot show a stream" in operation["description"]
        assert "message" in operation["responses"]["200"]["x-events"]


def test_an_entry_of_an_unknown_type_is_valid_but_a_broken_known_one_is_not():
    entry = {"$ref": "#/components/schemas/Entry"}
    line = {"seq": 1, "at": "2026-01-31T18:00:00Z"}
    assert not today().faults(line | {"type": "sneeze"}, entry)
    assert today().faults(line | {"type": "play"}, entry)


def test_format_json_gives_json(clock):
    document = json.loads(Client().get("/api/schema/?format=json").content)
    assert document["openapi"] == "3.1.0"
    assert document == today.__wrapped__().document  # An example's date moves at midnight.


@pytest.mark.parametrize(
    ("change", "fault"),
    [({"unlisted": 1}, "unlisted"), ({"version": "seven"}, "version")],
)
def test_the_check_of_replies_sees_an_unlisted_field_and_a_wrong_value(ana, change, fault):
    game = ana.create()
    response = local_client(ana.token).get(f"games/{game['id']}/")
    check(response)
    changed = httpx.Response(
        200, headers=response.headers, json=ok(response) | change, request=response.request
    )
    with pytest.raises(AssertionError, match=fault):
        check(changed)


def test_the_reference_names_every_problem_code():
    listed = (DOCS / "api.md").read_text().partition("### Errors")[2].partition("\n## ")[0]
    assert [code for code in STATUSES if f"`{code}`" not in listed] == []
