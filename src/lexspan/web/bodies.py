"""Checks the bodies of requests against their schemas, and describes both to OpenAPI."""

import json
from typing import Any, TypeVar

import msgspec
from fastapi import HTTPException, Request

from lexspan.files.validation import checked
from lexspan.text.errors import InputError

Shape = TypeVar("Shape", bound=msgspec.Struct)


async def body_of(request: Request, shape: type[Shape]) -> Shape:
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    try:
        body = json.loads(await request.body()) if media_type.endswith(("/json", "+json")) else None
    except UnicodeDecodeError as error:
        raise HTTPException(400, "the body is not UTF-8") from error
    except (ValueError, RecursionError) as error:
        raise InputError("body: not valid JSON") from error
    if not isinstance(body, dict):
        raise InputError("the body must be a JSON object, sent as application/json")
    for key, value in body.items():
        try:
            msgspec.json.encode({key: value})
        except (UnicodeEncodeError, RecursionError) as error:
            raise InputError(f"body.{key[:100]}: it holds a lone surrogate, or is nested too deeply") from error
    return checked(body, shape, "body")


async def file_of(request: Request) -> bytes:
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise InputError("send the file itself as the body, as curl's --data-binary does, and not a form")
    return await request.body()


class Descriptions:
    """Gathers the schemas that the routes refer to."""

    def __init__(self) -> None:
        self.components: dict[str, Any] = {}

    def content(self, shape: type[msgspec.Struct]) -> dict[str, Any]:
        (schema,), components = msgspec.json.schema_components([shape], ref_template="#/components/schemas/{name}")
        self.components |= components
        return {"content": {"application/json": {"schema": schema}}}

    def route(self, gives: type[msgspec.Struct], takes: type[msgspec.Struct] | None = None) -> dict[str, Any]:
        return (self.body(takes) if takes else {}) | {"responses": {"200": self.content(gives)}}

    def body(self, takes: type[msgspec.Struct]) -> dict[str, Any]:
        return {"requestBody": {"required": True, **self.content(takes)}}
