"""Putting the description together: parameters from the routes themselves, and the rest from `operations`."""

from functools import cache
from typing import Any

import msgspec
from fastapi import FastAPI
from fastapi.responses import JSONResponse, Response

from roundkeeper.version import __version__
from roundkeeper.web.openapi.operations import OPERATIONS, Body, Operation
from roundkeeper.web.replies import Refusal

Json = dict[str, Any]
_ABOUT = "Every change to a game is a table command. Any route or key that is not described here is internal."
_KEY = (
    "ROUNDKEEPER_GM_KEY, or the file gm-key in the data folder. A seat's key opens the state, commands and steps, and "
    "lists, makes, reads, saves and joins its own Pathfinder characters. Those go by their creatures' ids, or `new`."
)


def add_description(app: FastAPI) -> None:
    described = cache(lambda: description(app))

    @app.get("/api/openapi.json")
    async def describe() -> Response:
        return JSONResponse(described())


def description(app: FastAPI) -> Json:
    listed = [(tag, route, each) for tag, group in OPERATIONS.items() for route, each in group.items()]
    bodies = [body for *_, each in listed for body in (each.takes, *(body for _, body in _answers(each).values()))]
    kinds = list(dict.fromkeys(kind for body in bodies if body and not isinstance(body, str) for kind in _kinds(body)))
    references, components = msgspec.json.schema_components(kinds, ref_template="#/components/schemas/{name}")
    schemas, served = dict(zip(kinds, references, strict=True)), app.openapi()["paths"]
    paths: dict[str, Json] = {}
    for tag, route, operation in listed:
        method, path = route.lower().split()
        parameters = _parameters(served[path][method].get("parameters", []), operation)
        paths.setdefault(path, {})[method] = {"tags": [tag], **parameters, **_described(operation, schemas)}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Roundkeeper", "version": __version__, "description": _ABOUT},
        "security": [{"key": []}],
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer", "description": _KEY}},
        },
    }


def _kinds(body: Body) -> tuple[Body, ...]:
    return body if isinstance(body, tuple) else (body,)


def _answers(operation: Operation) -> dict[str, tuple[str, Body]]:
    answers = {operation.status: ("Done", operation.gives), **operation.others}
    if operation.needs_key:
        answers[401] = ("The key is missing or wrong", Refusal)
    return {str(status): answer for status, answer in sorted(answers.items())} | {"default": ("Refused", Refusal)}


def _parameters(declared: list[Json], operation: Operation) -> Json:
    """A seat's parameter is read before any route is reached, so none declares it."""
    in_query = {each["name"]: each for each in declared if each["in"] == "query"}
    parameters = [each for each in declared if each["in"] == "path"] + [
        in_query.get(name, {"name": name, "in": "query", "schema": {"type": "string"}}) | {"description": meaning}
        for name, meaning in operation.query.items()
    ]
    return {"parameters": parameters} if parameters else {}


def _described(operation: Operation, schemas: dict[Body, Json]) -> Json:
    def content(body: Body) -> Json:
        if isinstance(body, str):
            return {body: {}}
        first, *others = (schemas[kind] for kind in _kinds(body))
        return {"application/json": {"schema": {"anyOf": [first, *others]} if others else first}}

    described: Json = {"operationId": operation.name, "summary": operation.summary}
    if not operation.needs_key:
        described["security"] = []
    if operation.takes:
        described["requestBody"] = {"required": operation.needs_body, "content": content(operation.takes)}
    answers = _answers(operation).items()
    return described | {
        "responses": {status: {"description": when, "content": content(body)} for status, (when, body) in answers}
    }
