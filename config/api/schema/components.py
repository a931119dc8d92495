"""How serializers become the schema's components, so that generated clients are pleasant to use."""

import inspect
import json
import re
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent, append_meta, build_choice_field
from rest_framework import serializers

from config.api.fields import Choice, Choices, Input, Tagged
from config.api.schema.settings import CLOSED_ENUMS, ENUM_NAMES

Json = dict[str, Any]


class Components(AutoSchema):
    def reference(self, shape: Any) -> Json:
        """Adds a reply's shape to the components, and points to it."""
        return dict(self.resolve_serializer(shape, "response").ref)

    def _map_basic_serializer(self, serializer: Any, direction: Any) -> Any:
        if isinstance(serializer, Tagged):
            schema = self._map_tagged(serializer)
        else:
            schema = super()._map_basic_serializer(serializer, direction)  # type: ignore[no-untyped-call]
        # A docstring is published only for the class that it was written on.
        schema.pop("description", None)
        if own := type(serializer).__doc__:
            schema["description"] = inspect.cleandoc(own)
        if isinstance(serializer, Input):
            schema["additionalProperties"] = False
        elif not serializer.fields and "oneOf" not in schema:
            schema["additionalProperties"] = True  # Or drf-spectacular would drop it.
        return schema

    def resolve_serializer(self, serializer: Any, *args: Any, **kwargs: Any) -> ResolvedComponent:
        """Tells a field's default in words: as a keyword, it is required in TypeScript."""
        component = super().resolve_serializer(serializer, *args, **kwargs)
        for field in (component.schema or {}).get("properties", {}).values():
            if (default := field.pop("default", "")) != "":
                told = f"By default `{json.dumps(default)}`."
                field["description"] = f"{field.get('description', '')} {told}".strip()
        return component

    def _map_serializer_field(
        self, field: Any, direction: Any, bypass_extensions: bool = False
    ) -> Any:
        if not isinstance(field, serializers.ChoiceField) or isinstance(field, Choices):
            return super()._map_serializer_field(field, direction, bypass_extensions)  # type: ignore[no-untyped-call]
        values = [value for value in build_choice_field(field)["enum"] if value is not None]
        listed = {"type": "string", "enum": values}
        enum = ResolvedComponent(_enum_name(field), ResolvedComponent.SCHEMA, listed, Choice)  # type: ignore[no-untyped-call]
        self.registry.register_on_missing(enum)
        if self.registry[enum].schema != enum.schema:
            raise ValueError(f"Two different things are called {enum.name} in the schema.")
        meta = self._get_serializer_field_meta(field, direction)  # type: ignore[no-untyped-call]
        if direction != "response" or enum.name in CLOSED_ENUMS:
            return append_meta(enum.ref, meta)
        null = [{"type": "null"}] if meta.pop("nullable", False) else []
        return {"anyOf": [enum.ref, {"type": "string"}, *null]} | meta

    def _insert_field_validators(self, field: Any, schema: Any) -> None:
        super()._insert_field_validators(field, schema)  # type: ignore[no-untyped-call]
        # A blank gets a branch of its own, and would fail a `oneOf` by fitting the pattern too.
        branches = schema.get("oneOf", [{}])
        if "pattern" in branches[0] and re.search(branches[0]["pattern"], ""):
            schema |= schema.pop("oneOf")[0]

    def _map_tagged(self, union: Tagged) -> Json:
        """A `oneOf` whose last member takes every `type` that the others do not."""
        mapping = {}
        for tag, shape in union.variants.items():
            variant = self.resolve_serializer(shape, "response")
            variant.schema["properties"]["type"] = {"type": "string", "const": str(tag)}
            mapping[str(tag)] = variant.ref["$ref"]
        other = self.resolve_serializer(union.otherwise, "response")
        other.schema["properties"]["type"] = {"type": "string", "not": {"enum": list(mapping)}}
        return {
            "oneOf": [*({"$ref": ref} for ref in mapping.values()), other.ref],
            "discriminator": {"propertyName": "type", "mapping": mapping},
        }


def _enum_name(field: Any) -> str:
    """The field's own name for its values, or else one made from where it was declared."""
    if name := getattr(field, "name", None):
        return ENUM_NAMES.get(name, name.rpartition(".")[2])
    while not field.field_name:
        field = field.parent
    *_, declarer = (
        class_
        for class_ in type(field.parent).__mro__
        if field.field_name in getattr(class_, "_declared_fields", ())
    )
    return f"{declarer.__name__}{field.field_name.title().replace('_', '')}"
