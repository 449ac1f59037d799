"""Replaces a user's file, so that a crash leaves either the old one or the new one."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path


def save_whole(file: Path, data: bytes) -> None:
    """As if written in place: a link stays a link, the mode is kept, and a read-only file is refused."""
    file = file.resolve()
    if file.exists() and not os.access(file, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only", str(file))
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_suffix(".saving")
    try:
        with draft.open("wb") as stream:
            with suppress(OSError):  # the file is new, or its disk knows no modes
                shutil.copymode(file, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        with suppress(OSError):
            draft.unlink()
