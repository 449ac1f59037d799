"""Takes the marks of PDFs, web pages and Markdown off pasted text, and remembers where each line was."""

import html
import re
import unicodedata
from typing import NamedTuple


class Line(NamedTuple):
    number: int
    text: str
    gap: int = 0  # blank or ruled lines just above it
    is_heading: bool = False  # marked as one in Markdown


_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]"
)
_MISDECODED = re.compile("â€|âˆ|Ã—|Â\xa0")
_ENTITY = re.compile(r"&(?:#\d{1,6}|#x[0-9a-f]{1,5}|[a-z]{2,8});", re.I)
_TAG = re.compile(r"</?(?:b|i|u|a|p|br|em|strong|span|div|sup|h\d|hr)\b[^<>]{0,300}>", re.I)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{0,200})\]\]")
_WEB_LINK = re.compile(r"!?\[([^\[\]]{0,200})\]\((?=[^\s()]{0,300}[/#.])[^\s()]{1,300}\)")
_EMPHASIS = re.compile(r"\\?[*_`]+|\\(?=[-+.()\[\]#])")
_LEADER = re.compile(r"(?:> ?){0,4}(?:#{1,6} ?|[-+•] (?=\D)|• |- (?=\d+(?:st|nd|rd|th|/| [a-z(])))?")
_RULE = re.compile(r"[-=—–─~|: ]{3,}")
_FRONT_MATTER_CR = re.compile(r"cr: *['\"]?([\d/.]{1,5})['\"]? *$", re.I)
_LOOSE_PUNCTUATION = re.compile(r" (?=[,;:)])|(?<=\() ")
_DASH = re.compile("[‐‑‒–—―−]")


def clean_lines(rows: list[str]) -> list[Line]:
    """The rows that hold any words, as plain text with single spaces."""
    start, cr = _front_matter(rows)
    lines = []
    gap = 0
    for number, row in enumerate(rows[start:], start + 1):
        text = _plain_words(row)
        is_heading = text.startswith("#")
        if text[:1] in ">#-+•" and (leader := _LEADER.match(text)):
            text = text[leader.end() :]
        if not text or _RULE.fullmatch(text):
            gap += 1
            continue
        if cr and is_heading:
            text, cr = text if " CR " in text else f"{text} CR {cr}", None
        lines.append(Line(number, text, gap, is_heading))
        gap = 0
    return lines


def plain_signs(text: str) -> str:
    """One kind of dash and of apostrophe, for text that is read for its figures."""
    if text.isascii():
        return text
    return _DASH.sub("-", text).replace("’", "'").replace("‘", "'")


def _front_matter(rows: list[str]) -> tuple[int, str | None]:
    """Where the page starts below YAML front matter, and the CR that such pages state only there."""
    if len(rows) < 3 or rows[0].strip("\ufeff ") != "---" or not re.match(r"[\w-]+:", rows[1]):
        return 0, None
    end = next((index for index, row in enumerate(rows) if index and row.rstrip() == "---"), -1)
    stated = (found[1] for row in rows[: end + 1] if (found := _FRONT_MATTER_CR.match(row)))
    return end + 1, next(stated, None)


def _plain_words(row: str) -> str:
    if "&" in row:
        row = _ENTITY.sub(lambda entity: html.unescape(entity[0]), row)
    if not row.isascii():
        row = _plain_letters(row)
    if not row.isprintable():
        row = _INVISIBLE.sub("", row)
    if "<" in row:
        row = _TAG.sub("", row)
    if "[" in row:
        row = _WEB_LINK.sub(r"\1", row)
        row = _WIKI_LINK.sub(r"\1", _WIKI_LINK.sub(r"\1", row))  # one may hold another
    if "*" in row or "_" in row or "\\" in row or "`" in row:
        return _LOOSE_PUNCTUATION.sub("", " ".join(_EMPHASIS.sub("", row).split()))
    return " ".join(row.split())


def _plain_letters(row: str) -> str:
    """Undoes ligatures, fraction signs, and UTF-8 that was once read as Windows-1252."""
    if _MISDECODED.search(row):
        repaired = row.encode("cp1252", "replace").decode("utf-8", "replace")
        row = row if "\ufffd" in repaired else repaired
    if "½" in row:
        row = re.sub(r"(?<=\d)½", "-1/2", row)
    return unicodedata.normalize("NFKC", row).replace("⁄", "/").replace("†", "").replace("‡", "")
