"""Every route and field of a released schema is still there. Values and limits may widen."""

import json
from collections import defaultdict
from pathlib import Path

import pytest

from tests.clients.schemas import Schema, today

RELEASED = sorted((Path(__file__).parents[1] / "fixtures").glob("*/schema.json"))
UPPER_LIMITS, LOWER_LIMITS = ("maximum", "maxLength", "maxItems"), ("minimum", "minLength")


def forms(schema, node, at):
    """Yields each form that `node` or a field inside it can take, with that field's path."""
    node = schema.resolve(node)
    yield at, node
    for member in (*node.get("anyOf", ()), *node.get("oneOf", ()), *node.get("allOf", ())):
        yield from forms(schema, member, at)
    if "items" in node:
        yield from forms(schema, node["items"], f"{at}[]")
    for name, field in node.get("properties", {}).items():
        yield from forms(schema, field, f"{at}.{name}")


def fields(schema, operation):
    """The forms of all that an operation takes (under "in") and gives on success, by path."""
    parameters = operation.get("parameters", ())
    roots = [
        (
            "in parameters",
            {
                "properties": {each["name"]: each["schema"] for each in parameters},
                "required": [each["name"] for each in parameters if each.get("required")],
            },
        )
    ]
    bodies = {"in body": operation.get("requestBody", {})}
    bodies |= {status: each for status, each in operation["responses"].items() if status < "400"}
    for at, body in bodies.items():
        roots += [(at, {}), *((at, each["schema"]) for each in body.get("content", {}).values())]
        roots += [(f"{at} {name}", shape) for name, shape in body.get("x-events", {}).items()]
    found = defaultdict(list)
    for root, node in roots:
        for at, form in forms(schema, node, root):
            found[at].append(form)
    return found


def listed(shapes, *keywords):
    """All that any of the forms gives for these keywords, each of which has a value or a list."""
    given = [shape[keyword] for shape in shapes for keyword in keywords if keyword in shape]
    return {each for value in given for each in (value if isinstance(value, list) else [value])}


def field_losses(old, new, is_input):
    for keywords in (["type"], ["enum", "const"]):
        for value in listed(old, *keywords) - listed(new, *keywords) - {None}:
            yield f"no longer has the {keywords[0]} {value}"
    if not is_input:
        for name in listed(old, "required") - listed(new, "required"):
            yield f"may now lack {name}"
        return
    for name in listed(new, "required") - listed(old, "required"):
        yield f"now needs {name}"
    for limit in (*UPPER_LIMITS, *LOWER_LIMITS):
        sign = 1 if limit in UPPER_LIMITS else -1
        then, now = (
            max((sign * value for value in listed(shapes, limit)), default=None)
            for shapes in (old, new)
        )
        if None not in (then, now) and now < then:
            yield f"has a narrower {limit}"


def losses(released, current):
    for name, then in released.operations.items():
        now = current.operations.get(name)
        if not now or (now["method"], now["path"]) != (then["method"], then["path"]):
            yield f"{name} has gone"
            continue
        new = fields(current, now)
        for at, old in fields(released, then).items():
            found = field_losses(old, new[at], at.startswith("in")) if at in new else ["has gone"]
            yield from (f"{name}: {at} {loss}" for loss in found)


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.parent.name)
def test_nothing_that_was_released_is_lost(path):
    assert list(losses(Schema(json.loads(path.read_bytes())), today())) == []


def with_field(field, operation="make", **body):
    content = {"application/json": {"schema": {"properties": field} | body}}
    described = {"operationId": operation, "requestBody": {"content": content}, "responses": {}}
    components = {"schemas": {"Size": {"type": "string", "enum": ["s", "m"]}}}
    return Schema({"components": components, "paths": {"/": {"post": described}}})


SIZE = {"type": "string", "enum": ["s"], "maxLength": 5}
OPEN_SIZE = {"anyOf": [{"$ref": "#/components/schemas/Size"}, {"type": "string"}]}


@pytest.mark.parametrize(
    ("current", "loss"),
    [
        (with_field({"size": OPEN_SIZE, "more": {}}), None),
        (with_field({"size": SIZE | {"maxLength": 6}}), None),
        (with_field({"size": SIZE | {"maxLength": 4}}), "narrower maxLength"),
        (with_field({"size": SIZE | {"enum": ["m"]}}), "the enum s"),
        (with_field({"size": SIZE | {"type": "integer"}}), "the type string"),
        (with_field({"size": SIZE}, required=["size"]), "now needs size"),
        (with_field({}), "size has gone"),
        (with_field({"size": SIZE}, "build"), "make has gone"),
    ],
)
def test_the_comparison_sees_a_loss_and_allows_a_gain(current, loss):
    found = list(losses(with_field({"size": SIZE}), current))
    assert [loss in each for each in found] == ([True] if loss else [])
