"""Writes a user's file, so that a crash leaves either what was there or all of the new one."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO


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


@contextmanager
def new_file(file: Path) -> Iterator[IO[bytes]]:
    """It gets its name once it is whole, and replaces no other."""

    def refuse_if_taken() -> None:
        if os.path.lexists(file):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(file))

    refuse_if_taken()
    draft = file.with_name(f".{secrets.token_hex(4)}.saving")
    try:
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        refuse_if_taken()
        draft.replace(file)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(file)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
