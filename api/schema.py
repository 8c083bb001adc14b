"""OpenAPI for responses that are msgspec structs, which describe themselves."""

from typing import Any

import msgspec
from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from drf_spectacular.openapi import AutoSchema

from api.errors import Error
from api.paging import Pages

_REFERENCE = "#/components/schemas/{name}"
_structs: list[type[msgspec.Struct]] = []


def shape(struct: type[msgspec.Struct]) -> dict[str, Any]:
    """For `extend_schema(responses=...)`."""
    _structs.append(struct)
    return {"$ref": _REFERENCE.format(name=struct.__name__)}


def page_of(struct: type[msgspec.Struct]) -> dict[str, Any]:
    return Pages().get_paginated_response_schema({"type": "array", "items": shape(struct)})


class Schema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is not None:
            refusal = {"application/json": {"schema": shape(Error)}}
            operation["responses"]["4XX"] = {"description": "Refused, with the reason", "content": refusal}
        return operation


class TimeOfDay(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    """OpenAPI's `time` format needs an offset from UTC, and ours are by the league's own clock."""

    target_class = "rest_framework.fields.TimeField"

    def map_serializer_field(self, auto_schema: AutoSchema, direction: str) -> dict[str, Any]:
        return {"type": "string", "pattern": r"^([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,6})?)?$"}


def add_engine_shapes(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    _, shapes = msgspec.json.schema_components(list(dict.fromkeys(_structs)), ref_template=_REFERENCE)
    schemas = result.setdefault("components", {}).setdefault("schemas", {})
    if clashes := schemas.keys() & shapes.keys():
        raise ValueError(f"A serializer and a struct share a name: {sorted(clashes)}")
    schemas |= shapes
    return result
