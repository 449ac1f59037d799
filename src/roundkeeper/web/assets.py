"""The files that pages load."""

from pathlib import Path

from nicegui import ui

STATIC = Path(__file__).parent / "static"


def style_sheets() -> list[str]:
    """The shared ones first, so that a game's own can refine them."""
    files = (*sorted(STATIC.glob("*.css")), *sorted(STATIC.glob("*/*.css")))
    return [file.relative_to(STATIC).as_posix() for file in files]


def link_assets() -> None:
    ui.add_head_html('<script src="/static/old_browser.js"></script>')
    for name in style_sheets():
        ui.add_head_html(f'<link rel="stylesheet" href="/static/{name}">')
