"""A player's sheet as a PDF, typeset by Typst from sheet.typ."""

import json
from pathlib import Path

import msgspec

from roundkeeper.systems.pathfinder.characters.character import Character
from roundkeeper.systems.pathfinder.characters.paper import paper

TEMPLATE = Path(__file__).with_name("sheet.typ")


class NoTypesetter(Exception):
    """The `pdf` extra is not installed."""


def sheet_pdf(character: Character) -> bytes:
    """The sheet goes in as data, so no text of a user's is ever read as markup."""
    try:
        import typst
    except ImportError:
        raise NoTypesetter('A PDF needs the pdf extra: pip install "roundkeeper[pdf]"') from None
    # Half a surrogate pair, which a browser can send, is no text to Typst.
    data = json.dumps(msgspec.to_builtins(paper(character)), ensure_ascii=False).encode(errors="replace").decode()
    pdf = typst.compile(str(TEMPLATE), format="pdf", ignore_system_fonts=True, sys_inputs={"paper": data})
    assert isinstance(pdf, bytes)  # only image formats come a page at a time
    return pdf
