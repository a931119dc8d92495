"""Every input field of every route, sent far too much."""

import json

import pytest
from django.urls import get_resolver
from rest_framework import serializers

from config.api.errors import as_problem
from config.api.fields import Input, Items
from tests.support.players import refused

LONGEST_REFUSAL = 8000
# A control character takes six bytes in JSON, which is the most that one can.
LONG_TEXT = "\x01" * 10_000
UNKNOWN_FIELDS = {f"{number}{LONG_TEXT[:100]}": 0 for number in range(100)}


def inputs(base=Input):
    for each in base.__subclasses__():
        yield each
        yield from inputs(each)


def within(field, name, wrap):
    """The field and those in it, each with a function that puts a value in its place in a body."""
    yield name, field, wrap
    if isinstance(field, serializers.Serializer):
        for key, inner in field.fields.items():
            yield from within(inner, f"{name}.{key}", lambda value, key=key: wrap({key: value}))
    elif hasattr(field, "child"):
        yield from within(field.child, f"{name}[0]", lambda value: wrap([value]))


@pytest.fixture(scope="module")
def fields():
    assert get_resolver().url_patterns  # Imports every view.
    return [
        (reader, *found)
        for reader in [each() for each in inputs()]
        for found in within(reader, type(reader).__name__, lambda value: value)
    ]


def refusal(reader, body):
    try:
        reader.run_validation(body)
    except Exception as error:
        if problem := as_problem(error):
            return problem.response().content
        raise
    return b""


def test_every_list_states_its_length_and_checks_it_before_any_item(fields, db):
    lists = [each for each in fields if hasattr(each[2], "child")]
    assert {"NewGame.decks[0]", "TokenRequest.scopes"} <= {name for _, name, _, _ in lists}
    for reader, name, field, wrap in lists:
        assert isinstance(field, Items), f"{name} must be a config.api.fields.Items."
        count = field.max_length + 1
        with pytest.raises(serializers.ValidationError) as caught:
            field.run_validation([None] * count)
        [message] = caught.value.detail
        assert str(field.max_length) in message, name
        assert message.encode() in refusal(reader, wrap([None] * count)), name


def test_no_field_takes_json_of_any_size(fields):
    unbounded = serializers.JSONField, serializers.MultipleChoiceField
    assert [name for _, name, field, _ in fields if isinstance(field, unbounded)] == []


def test_no_refusal_is_long(fields, db):
    for reader, name, field, wrap in fields:
        values = [LONG_TEXT, [0] * 32_000, UNKNOWN_FIELDS]
        if isinstance(field, Items):
            values += [[item] * field.max_length for item in (0, [0] * 52, LONG_TEXT[:500])]
        for value in values:
            assert len(refusal(reader, wrap(value))) < LONGEST_REFUSAL, name


@pytest.mark.parametrize(
    ("path", "body", "field", "message"),
    [
        ("games/", {"bots": [0] * 32_000}, "bots", "Give at most 7 items. This list has 32000."),
        (
            "games/",
            {"decks": [[0] * 32_000]},
            "decks",
            "Item 1: A deck has 52 cards, and this has 32000.",
        ),
    ],
    ids=["bots", "a deck"],
)
def test_a_long_list_is_refused_in_one_sentence(ana, path, body, field, message):
    response = ana.http.post(path, content=json.dumps(body, separators=",:"))
    assert refused(response, 400, "invalid")["errors"] == {field: [message]}


def test_a_refusal_that_is_cut_short_still_names_each_bad_field(ana):
    response = ana.http.post("games/", json={"decks": [[0] * 52] * 5, "bots": ["x"], "rated": 7})
    assert set(refused(response, 400, "invalid")["errors"]) == {"bots", "decks", "rated"}
    assert len(response.content) < LONGEST_REFUSAL
