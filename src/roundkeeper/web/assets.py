"""The files that pages load."""

from pathlib import Path

from nicegui import ui

STATIC = Path(__file__).parent / "static"


def link_styles() -> None:
    """The shared ones first, so that a game's own can refine them."""
    for file in (*sorted(STATIC.glob("*.css")), *sorted(STATIC.glob("*/*.css"))):
        ui.add_head_html(f'<link rel="stylesheet" href="/static/{file.relative_to(STATIC).as_posix()}">')
