"""A player's sheet as a PDF, typeset by Typst from sheet.typ."""

import json
import re
from pathlib import Path

import msgspec

from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.paper import paper

TEMPLATE = Path(__file__).with_name("sheet.typ")
_BEYOND_THE_FONTS = re.compile(r"[^\x00-\u052f\u1e00-\u22ff]")


def unprintable(character: Character) -> str:
    """The letters of its sheet that the built-in fonts are not known to cover: they hold Latin, Greek and Cyrillic."""
    text = json.dumps(msgspec.to_builtins(paper(character)), ensure_ascii=False)
    return "".join(dict.fromkeys(_BEYOND_THE_FONTS.findall(text)))


def sheet_pdf(character: Character) -> bytes:
    """The sheet goes in as data, so no text of a user's is ever read as markup."""
    try:
        import typst
    except ImportError:
        raise Refused('A PDF needs the pdf extra: pip install "roundkeeper[pdf]"') from None
    # Half a surrogate pair, which a browser can send, is no text to Typst.
    data = json.dumps(msgspec.to_builtins(paper(character)), ensure_ascii=False).encode(errors="replace").decode()
    pdf = typst.compile(str(TEMPLATE), format="pdf", ignore_system_fonts=True, sys_inputs={"paper": data})
    assert isinstance(pdf, bytes)  # only image formats come a page at a time
    return pdf
