"""A seat's page, and the scripts and styles that it shares with the GM screen."""

import base64
import hashlib
from functools import cache
from pathlib import Path

import nicegui
from starlette.responses import FileResponse, HTMLResponse, Response

from roundkeeper.web.assets import STATIC, style_sheets

_KINDS = {".js": "text/javascript", ".css": "text/css"}
_IMPORT_MAP = '{"imports": {"vue": "./vue.js"}}'
_DIGEST = base64.b64encode(hashlib.sha256(_IMPORT_MAP.encode()).digest()).decode()
# Vue compiles the components' templates in the page, which takes `unsafe-eval`.
POLICY = f"default-src 'self'; script-src 'self' 'unsafe-eval' 'sha256-{_DIGEST}'; img-src data:"


@cache
def _files() -> dict[str, Path]:
    own = {f"static/{file.relative_to(STATIC).as_posix()}": file for file in STATIC.rglob("*") if file.suffix in _KINDS}
    return own | {"vue.js": Path(nicegui.__file__).parent / "static" / "vue.esm-browser.prod.js"}


@cache
def _page(script: str) -> str:
    head = [f'<script type="importmap">{_IMPORT_MAP}</script>']
    head += [f'<link rel="stylesheet" href="static/{name}">' for name in style_sheets()]
    head += [f'<script type="module" src="{script}"></script>']
    return (STATIC / "seat" / "page.html").read_text(encoding="utf-8").replace("<!-- shared -->", "\n".join(head))


def file_called(name: str) -> Response | None:
    """By its path under the seat's link. A folder of static/ with a seat_page.js is a page of that name."""
    headers = {"cache-control": "no-store", "content-security-policy": POLICY}
    if (script := f"static/{name}/seat_page.js" if name else "static/seat/page.js") in _files():
        return HTMLResponse(_page(script), headers=headers)
    file = _files().get(name)
    return FileResponse(file, headers=headers, media_type=_KINDS[file.suffix]) if file else None
