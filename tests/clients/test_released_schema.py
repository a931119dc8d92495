"""Whatever the released schema names is still there, with the same meaning."""

import pytest

from tests.clients.schemas import check, nodes, released, today
from tests.support.clock import work
from tests.support.decks import stacked
from tests.support.players import ok, seat_all


def values(schema, field):
    """The enumerated values of a field, however it refers to them."""
    return {
        value
        for node in nodes(field)
        for value in (*schema.resolve(node).get("enum", ()), node.get("const"))
        if value is not None
    }


def fields(schema, name):
    """By name. A union has the fields of all its known members, each as a list of its forms."""
    component = schema.components[name]
    known = component.get("discriminator", {}).get("mapping", {}).values()
    found = {}
    for member in [schema.resolve({"$ref": ref}) for ref in known] or [component]:
        for field, form in member["properties"].items():
            found.setdefault(field, []).append(form)
    return found


def parameters(operation):
    return {(each["in"], each["name"]): each for each in operation.get("parameters", ())}


def references(tree):
    return {node["$ref"] for node in nodes(tree) if "$ref" in node}


@pytest.mark.parametrize("name", released().operations)
def test_a_released_operation_stays(name):
    then, now = released().operations[name], today().operations[name]
    for fact in ("method", "path", "tags"):
        assert now[fact] == then[fact]
    assert references(then.get("requestBody")) == references(now.get("requestBody"))
    assert now.get("requestBody", {}).get("required") == then.get("requestBody", {}).get("required")
    for status in filter(lambda status: status < "400", then["responses"]):
        assert references(then["responses"][status]) <= references(now["responses"][status])
    old, new = parameters(then), parameters(now)
    for key, parameter in old.items():
        assert values(released(), parameter) <= values(today(), new[key])
    assert {key for key in new if new[key].get("required")} <= {
        key for key in old if old[key].get("required")
    }


@pytest.mark.parametrize("name", released().components)
def test_a_released_component_keeps_its_fields_and_their_values(name):
    then, now = released().components[name], today().components[name]
    is_input = then.get("additionalProperties") is False
    for field, form in fields(released(), name).items():
        old, new = values(released(), form), values(today(), fields(today(), name)[field])
        # A generated client raises an error on a value in a reply that it does not know.
        assert old <= new if is_input else old == new, field
    if is_input:
        assert set(now.get("required", ())) <= set(then.get("required", ()))


def test_a_released_client_can_read_autoplay_and_a_time_limit(ana, ben, clock):
    for player in (ana, ben):
        player.http.event_hooks["response"] = [check]
        ok(player.http.patch("me/", json={"autoplay": "forced"}))
    nothing_to_play = stacked("AH 2H 3H 4H 5H 6H 7H | AD 2D 3D 4D 5D 6D 7D", "KS")
    game = seat_all([ana, ben], time_limit_seconds=60, decks=[nothing_to_play])
    work()
    clock.advance(seconds=61)
    work()
    log = ok(ana.ask(game, "record"))["log"]
    for mark in ("auto", "excused"):
        ok(ana.ask(game, "replay", seq=next(entry["seq"] for entry in log if entry.get(mark))))
    for route in ("", "log", "stream"):
        assert ana.ask(game, route).status_code == 200
