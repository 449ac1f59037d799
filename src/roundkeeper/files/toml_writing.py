"""Plain data as compact TOML."""

import json
import re
from typing import Any

from roundkeeper.engine.toml_files import ODD_SPACES

_WIDTH = 120


def assignment(key: str, value: Any) -> str:
    """A list that is too long for one line is filled into several."""
    line = f"{key} = {_inline(value)}"
    if not isinstance(value, list | tuple) or (len(line) <= _WIDTH and "\\n" not in line):
        return line
    rows: list[str] = []
    for item in (f"{_block(each) if isinstance(each, str) else _inline(each)}," for each in value):
        if rows and len(rows[-1]) + len(item) < _WIDTH and "\n" not in rows[-1] + item:
            rows[-1] += f" {item}"
        else:
            rows.append(f"  {item}")
    return "\n".join((f"{key} = [", *rows, "]"))


def key_of(text: str) -> str:
    return text if re.fullmatch(r"[A-Za-z0-9_-]+", text) else _inline(text)


def with_spaces_escaped(text: str) -> str:
    """A bare no-break space would be read back as a plain one."""
    return ODD_SPACES.sub(lambda space: f"\\u{ord(space[0]):04x}", text)


def _block(text: str) -> str:
    if "\n" not in text:
        return _inline(text)
    return '"""\n' + "\n".join(_inline(row)[1:-1] for row in text.split("\n")) + '"""'


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key_of(key)} = {_inline(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return with_spaces_escaped(json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f"))
