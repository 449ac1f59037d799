"""Reading a request's body, and refusing a request."""

from typing import TypeVar

import msgspec
from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response

from roundkeeper.campaign.journal import CampaignError
from roundkeeper.files.containers import Unsupported, check_json_nesting
from roundkeeper.web.guard import LARGEST_BODY
from roundkeeper.web.replies import Refusal, sent

T = TypeVar("T")


class BadRequest(Exception):
    def __init__(self, message: str, status: int = 422) -> None:
        super().__init__(message)
        self.status = status


async def refuse(request: Request, error: Exception) -> Response:
    status = error.status if isinstance(error, BadRequest) else 503 if isinstance(error, CampaignError) else 500
    return sent(Refusal(False, str(error)), status)


async def refuse_parameter(request: Request, error: Exception) -> Response:
    """FastAPI's own refusal has another shape than ours."""
    faults = error.errors() if isinstance(error, RequestValidationError) else ()
    return await refuse(request, BadRequest(" ".join(f"{each['loc'][-1]}: {each['msg']}." for each in faults)))


async def body_of(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > LARGEST_BODY:
            raise BadRequest(f"A request holds {LARGEST_BODY:,} bytes at most.", 413)
    return bytes(body)


async def parsed(request: Request, kind: type[T]) -> T:
    body = await body_of(request)
    try:
        check_json_nesting(body.decode())
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeError, Unsupported) as error:
        raise BadRequest(f"The request's JSON is wrong: {error}.") from None
