"""Replies may gain enumerated values, and the schema says so. Requests take only those listed."""

from tests.clients.schemas import is_open_enumeration, nodes, today

CLOSED = {"Action", "Card", "Suit"}


def enumerations(roots):
    """The names of the open and of the closed enumerations that can be reached from `roots`."""
    schema, opened, closed, seen, ahead = today(), set(), set(), set(), list(roots)
    while ahead:
        found = list(nodes(ahead.pop()))
        in_open = {id(node["anyOf"][0]) for node in found if is_open_enumeration(node)}
        for node in found:
            name = node.get("$ref", "").rpartition("/")[2]
            if name and "enum" in schema.resolve(node):
                (opened if id(node) in in_open else closed).add(name)
            elif name and name not in seen:
                seen.add(name)
                ahead.append(schema.resolve(node))
            elif "enum" in node and "type" in node:
                closed.add(str(node["enum"]))
    return opened, closed


def test_in_replies_only_cards_suits_and_actions_are_closed():
    opened, closed = enumerations(each["responses"] for each in today().operations.values())
    assert closed == CLOSED
    assert {"EndReason", "BotLevel", "DrawRule", "GameStatus", "MovedBy"} <= opened


def test_in_requests_all_are_closed():
    opened, closed = enumerations(each.get("requestBody") for each in today().operations.values())
    assert not opened
    assert {"BotLevel", "DrawRule", "ScoringRule"} <= closed


def test_our_own_replies_are_held_to_the_listed_values():
    status = today().components["Game"]["properties"]["status"]
    assert not today().faults("active", status)
    assert today().faults("paused", status)
