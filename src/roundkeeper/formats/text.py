"""Reads a text file in whatever encoding an editor saved it."""

import codecs
import re
import stat
from collections.abc import Iterable
from pathlib import Path

from roundkeeper.engine.errors import Refused

LARGEST_FILE = 20_000_000  # bytes

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOCUMENTS = {b"%PDF-": "a PDF", b"PK\x03\x04": "a zip archive or an office document", b"{\\rtf": "an RTF document"}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SAMPLE = 4096


class UnreadableFile(Refused):
    """The message names the file and the cause."""


def read_text(path: Path) -> str:
    """The file's text, with `\\n` line ends and no byte order mark."""
    return decode_text(read_bytes(path), str(path))


def read_texts(files: Iterable[Path]) -> tuple[dict[Path, str], list[str]]:
    """The text of each file that can be read, and what is wrong with each of the others."""
    texts, faults = {}, []
    for file in files:
        try:
            texts[file] = read_text(file)
        except UnreadableFile as error:
            faults.append(str(error))
    return texts, faults


def decode_text(data: bytes, name: str) -> str:
    for start, kind in _DOCUMENTS.items():
        if data.startswith(start):
            raise UnreadableFile(f"{name}: this is {kind}, not plain text; copy its text into a text file")
    text = _decoded(data)
    if text is None or _is_binary(text):
        raise UnreadableFile(f"{name}: this is a binary or damaged file, not text")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path) -> bytes:
    try:
        if stat.S_ISDIR(path.stat().st_mode):
            raise UnreadableFile(f"{path}: this is a folder, not a file")
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        raise UnreadableFile(f"{path}: no such file") from None
    except OSError as error:
        raise UnreadableFile(f"{path}: cannot be read ({error.strerror})") from None
    except ValueError:
        raise UnreadableFile(f"{str(path)!r}: this is not a possible file name") from None
    if len(data) > LARGEST_FILE:
        raise UnreadableFile(f"{path}: too large; the limit is {LARGEST_FILE // 1_000_000} MB")
    return data


def _decoded(data: bytes) -> str | None:
    wide = _wide_encoding(data)
    for encoding in [wide] if wide else ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    if wide or b"\x00" in data:
        return None
    from charset_normalizer import from_bytes  # slow to import, and seldom needed

    guess = from_bytes(data).best()
    return None if guess is None else str(guess)


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 without a mark shows itself by a zero in every other byte."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE]
    for zeros, encoding in ((sample[1::2], "utf-16-le"), (sample[::2], "utf-16-be")):
        if zeros.count(0) > 0.8 * len(zeros):
            return encoding
    return None


def _is_binary(text: str) -> bool:
    sample = text[:_SAMPLE]
    return "\x00" in sample or len(_CONTROL.findall(sample)) > max(2, len(sample) // 50)
