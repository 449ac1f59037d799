"""Reads a text file in whatever encoding an editor saved it."""

import codecs
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING

from roundkeeper.engine.errors import Refused

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

LARGEST_FILE = 20_000_000  # bytes

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "cp1251"]
_MOST_CHAOS = 0.2  # the library's own bound for a text that makes sense
_PIECE = 4_000_000  # bytes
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
    return str(_reading(data, name)).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def decode_stream(stream: IO[bytes], name: str) -> Iterator[str]:
    """A text of any length, piece by piece. The first piece tells the encoding."""
    data = sample = stream.read(_PIECE)
    while len(data) == _PIECE and not sample[-2:].isascii() and len(sample) > _PIECE - _SAMPLE:
        sample = sample[:-2]  # so that it does not end within a letter
    decoder = codecs.getincrementaldecoder(_reading(sample, name).encoding)()
    try:
        yield decoder.decode(data).lstrip("\ufeff")
        while data := stream.read(_PIECE):
            yield decoder.decode(data)
        yield decoder.decode(b"", final=True)
    except UnicodeError:
        raise _untold(name) from None


def encode_like(text: str, earlier: bytes) -> bytes:
    """In the encoding and with the line ends of the file that it replaces, so that what is unchanged keeps its bytes.

    It is UTF-8 if that encoding would not be read back as this text.
    """
    reading = _reading(earlier, "")
    ended = text.replace("\n", "\r\n" if "\r\n" in str(reading) else "\n")
    with suppress(UnicodeError, UnreadableFile):
        if decode_text(data := ended.encode(reading.encoding), "") == text:
            return data
    return ended.encode()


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


def _reading(data: bytes, name: str) -> "CharsetMatch":
    from charset_normalizer import from_bytes  # slow to import

    for start, kind in _DOCUMENTS.items():
        if data.startswith(start):
            raise UnreadableFile(f"{name}: this is {kind}, not plain text; copy its text into a text file")
    # Not `best()`: it takes the UTF-8 of "Żółć" for Cyrillic, and overlooks one Cyrillic name in a page of English.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, chunk_size=8192, threshold=2, preemptive_behaviour=False)
    reading = min(readings, key=lambda each: (each.encoding != "utf_8", each.chaos), default=None)
    if reading is None or _is_binary(str(reading)) or (reading.chaos > _MOST_CHAOS and reading.encoding[:2] == "cp"):
        raise _untold(name)
    return reading


def _untold(name: str) -> UnreadableFile:
    return UnreadableFile(f"{name}: this is a binary or damaged file, or its encoding cannot be told; save it as UTF-8")


def _is_binary(text: str) -> bool:
    sample = text[:_SAMPLE]
    return "\x00" in sample or len(_CONTROL.findall(sample)) > max(2, len(sample) // 50)
