"""Opens XML, JSON and zip archives within limits. No entity is expanded, and nothing is written to disk."""

import html
import io
import re
import zipfile
import zlib
from xml.etree.ElementTree import Element, ParseError

from roundkeeper.engine.limits import DEEPEST_NESTING, nests_too_deeply

LARGEST_UNPACKED = 60_000_000  # bytes
MOST_MEMBERS = 5_000
MOST_TAGS = 1_000_000

_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]{0,200}>", re.I)
# Hero Lab writes Windows dashes and quotes as the control characters of the same number.
_WINDOWS_SIGNS = {code: bytes([code]).decode("cp1252", "ignore") for code in range(0x80, 0xA0)}
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)


class Unsupported(ValueError):
    """Why a whole file gives no creatures. The message leaves out the file's name."""


def parse_xml(text: str) -> Element:
    """Tags come back in lower case and without namespaces. The text is decoded, so its declaration is ignored."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import fromstring

    if text.count("<") > MOST_TAGS:
        raise Unsupported(f"the XML has more than {MOST_TAGS:,} tags; split it into several files")
    try:
        root: Element = fromstring(_DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text))
    except DefusedXmlException:
        raise Unsupported("the XML defines entities, which are never expanded; remove its DOCTYPE") from None
    except (ParseError, ValueError) as error:
        raise Unsupported(f"the XML is damaged or cut short ({error}); export it again") from None
    level = [root]
    for _ in range(DEEPEST_NESTING):
        for element in level:
            element.tag = element.tag.rpartition("}")[2].lower()
        level = [child for element in level for child in element]
    if level:
        raise Unsupported(f"the XML is nested more than {DEEPEST_NESTING} deep")
    return root


def check_json_nesting(text: str) -> None:
    if nests_too_deeply(_JSON_STRING.sub("", text)):
        raise Unsupported(f"the JSON is nested more than {DEEPEST_NESTING} deep")


def text_at(element: Element, path: str) -> str:
    return with_windows_signs(element.findtext(path) or "").strip()


def attribute_at(element: Element, path: str, name: str) -> str:
    found = element.find(path)
    return "" if found is None else with_windows_signs(found.get(name, "")).strip()


def with_windows_signs(text: str) -> str:
    text = re.sub(r"&#\d{1,4};", lambda sign: html.unescape(sign[0]), text)  # Hero Lab escapes some twice
    return text if text.isascii() else text.translate(_WINDOWS_SIGNS)


def open_archive(data: bytes) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _ZIP_ERRORS as error:
        raise Unsupported(f"the archive is damaged or cut short ({error})") from None
    members = archive.infolist()
    if len(members) > MOST_MEMBERS:
        raise Unsupported(f"the archive holds more than {MOST_MEMBERS:,} files")
    if sum(member.file_size for member in members) > LARGEST_UNPACKED:
        raise Unsupported(f"the archive unpacks to more than {LARGEST_UNPACKED // 1_000_000} MB")
    # Python unpacks the other methods without heeding the size that the archive declares.
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise Unsupported("the archive is packed by an unusual method; save it again from the program that made it")
    return archive


def unpack(archive: zipfile.ZipFile, name: str) -> bytes:
    try:
        with archive.open(name) as member:
            return member.read(archive.getinfo(name).file_size)
    except _ZIP_ERRORS as error:
        raise Unsupported(f"{name} in the archive is damaged or locked ({error})") from None
