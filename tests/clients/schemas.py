"""Today's OpenAPI schema, and whether a reply keeps to it."""

import json
import re
from functools import cache, cached_property

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer
from jsonschema_rs import Draft202012Validator

from tests.support.players import events

_TYPED_HEADERS = {"ETag", "Location", "Retry-After"}


@cache
def today():
    document = OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True))
    return Schema(json.loads(document))


def nodes(tree):
    """Every object in a JSON document."""
    if isinstance(tree, dict):
        yield tree
        tree = list(tree.values())
    if isinstance(tree, list):
        for branch in tree:
            yield from nodes(branch)


class Schema:
    """An OpenAPI document, which can check replies."""

    def __init__(self, document):
        self.document, self._validators = document, {}
        self.components = document["components"]["schemas"]
        self.operations = {
            operation["operationId"]: operation | {"method": method.upper(), "path": path}
            for path, methods in document["paths"].items()
            for method, operation in methods.items()
        }

    def operation_for(self, request):
        path = request.url.path.rstrip("/") + "/"
        for method, pattern, operation in self._routes:
            if method == request.method and pattern.fullmatch(path):
                return operation
        return None

    def resolve(self, schema):
        return self.components[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema

    def faults(self, value, schema):
        key = json.dumps(schema)
        if key not in self._validators:
            whole = schema | {"components": {"schemas": self.components}}
            rewritten = json.loads(json.dumps(whole), object_hook=_closed)
            self._validators[key] = Draft202012Validator(rewritten, validate_formats=True)
        return [
            f"{'.'.join(map(str, error.instance_path))}: {error.message[:600]}"
            for error in self._validators[key].iter_errors(value)
        ]

    def body_faults(self, described, response):
        if not response.content:
            return ["no body"] if "content" in described else []
        media_type = response.headers["content-type"].partition(";")[0]
        if media_type not in described.get("content", ()):
            return [f"{media_type} is not listed"]
        if media_type.endswith("json"):
            return self.faults(response.json(), described["content"][media_type]["schema"])
        if shapes := described.get("x-events"):
            return [
                fault
                for event in events(response.text.split("\n"))
                if "data" in event
                for fault in self.faults(event["data"], shapes[event.get("event", "message")])
            ]
        return []

    @cached_property
    def _routes(self):
        """Fixed paths come first, so that `games/match/` is not taken for a game."""
        return [
            (each["method"], re.compile(re.sub(r"{\w+}", "[^/]+", each["path"]) + "/?"), each)
            for each in sorted(self.operations.values(), key=lambda each: each["path"].count("{"))
        ]


def is_open_enumeration(node):
    forms = node.get("anyOf", [{}])
    return "$ref" in forms[0] and {"type": "string"} in forms


def _closed(node):
    """Clients must allow for more fields and values. Here one that is not listed is a fault."""
    if is_open_enumeration(node):
        return node | {"anyOf": [form for form in node["anyOf"] if form != {"type": "string"}]}
    return {"additionalProperties": False} | node if "properties" in node else node


def faults_today(request, response):
    """Where a reply departs from what the schema says of it."""
    operation = today().operation_for(request)
    if operation is None or response.status_code == 500:
        return []
    if not (described := operation["responses"].get(str(response.status_code))):
        # A path may only look like the operation's.
        astray = response.status_code in (404, 405) and "{" in operation["path"]
        return [] if astray else ["not listed"]
    faults = today().body_faults(described, response)
    if (codes := described.get("x-problem-codes")) and response.json()["code"] not in codes:
        faults.append(f"the code {response.json()['code']} is not listed")
    sent = {name for name in _TYPED_HEADERS if name in response.headers}
    if sent != set(described.get("headers", ())):
        faults.append(f"the headers {sent} are not those listed")
    return faults


def check(response):
    """Holds a reply to today's schema."""
    request = response.request
    response.read()
    faults = faults_today(request, response)
    assert not faults, f"{request.method} {request.url.path} {response.status_code}: {faults}"
