"""What routes have in common when they answer. The API's description is made from the Structs that they send.

A route may send a subclass of the Struct that is described: the further keys are then for our own pages alone.
"""

from collections.abc import Mapping

import msgspec
from msgspec import UNSET, Struct, UnsetType
from starlette.responses import Response


class Done(Struct):
    ok: bool


class Refusal(Done):
    error: str
    can_restore: bool | UnsetType = UNSET  # a campaign that cannot be opened has a good backup


def sent(reply: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(reply), status, headers, "application/json")
