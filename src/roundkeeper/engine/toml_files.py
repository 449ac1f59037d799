"""The one reader of users' TOML. Each refusal names the file, the place in it and the cause."""

import re
import tomllib
from typing import Any, TypeVar

import msgspec

from roundkeeper.engine.errors import Refused, from_newer_release
from roundkeeper.engine.limits import DEEPEST_NESTING, nests_too_deeply
from roundkeeper.engine.mistakes import worded

T = TypeVar("T")
LARGEST_TOML = 5_000_000  # characters
MOST_TABLES = 300_000  # and lists; the reader takes about a kilobyte for each
ODD_SPACES = re.compile("[\u00a0\u2007\u2009\u202f]")  # what web pages and word processors put for a space
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?|#[^\n]*+' r"|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{DEEPEST_NESTING}}}")
_HINTS = {
    "^```": "The ``` lines around pasted text must go.",
    "[“”‘’]": 'Quotes must be straight: "so".',
    "[\u200b-\u200d\u2060\ufeff]": "The line holds an invisible character.",
    r"[=,\[] ?[–−]\d": "A minus sign must be a plain hyphen.",
    r"^[\w -]+= *(True|False|TRUE|FALSE)\b": "Write true and false in small letters.",
    r"^[\w -]+= *(?!true|false)[^\W\d]": 'Text goes in quotes: "so".',
}


class BadToml(Refused):
    """The message starts with the file's name."""


def with_plain_spaces(text: str) -> str:
    return ODD_SPACES.sub(" ", text)


def _check_size(text: str, place: str) -> None:
    if len(text) > LARGEST_TOML:
        raise BadToml(f"{place} is too large; TOML has {LARGEST_TOML:,} characters at most. Split it.")
    bare = _STRING_OR_COMMENT.sub("s", text)
    if nests_too_deeply(bare) or _DEEP_KEY.search(bare):
        raise BadToml(f"{place} is nested too deeply; brackets and dotted keys go {DEEPEST_NESTING} deep at most.")
    if sum(map(bare.count, "[{.")) > MOST_TABLES:
        raise BadToml(f"{place} has more than {MOST_TABLES:,} tables and lists. Split it into several files.")


def parse_toml(text: str, place: str) -> dict[str, Any]:
    _check_size(with_plain_spaces(text), place)
    try:
        return tomllib.loads(with_plain_spaces(text))
    except ValueError as error:
        line = re.search(r"at line (\d+)", str(error))
        typed = with_plain_spaces(text).split("\n")[int(line[1]) - 1 if line else -1]
        hint = next((f" {hint}" for pattern, hint in _HINTS.items() if re.search(pattern, typed)), "")
        raise BadToml(f"{place} is not TOML: {error}.{hint}") from None


def without_version(document: dict[str, Any], place: str, newest: int) -> dict[str, Any]:
    """The rest of a document whose version can be read. One that gives none is version 1."""
    version = str(document.get("version", 1))
    if not re.fullmatch("[1-9][0-9]{0,8}", version):
        raise BadToml(f"{place}: `version` is the number of the file's format. Write version = {newest}.")
    if int(version) > newest:
        raise BadToml(from_newer_release(place, int(version), newest))
    return {key: value for key, value in document.items() if key != "version"}


def read_toml(text: str, place: str, newest: int) -> dict[str, Any]:
    return without_version(parse_toml(text, place), place, newest)


def converted(value: Any, kind: type[T], place: str) -> T:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise BadToml(f"{place}: {worded(error, kind)}") from None
