"""Ending a subcommand with a refusal's own words instead of a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from roundkeeper.cli.console import complain
from roundkeeper.engine.errors import Refused


@contextmanager
def refusing(*refusals: type[Exception]) -> Iterator[None]:
    """`Refused` always counts, and so does the system's refusal of a named file."""
    worded: tuple[type[Exception], ...] = (Refused, *refusals)
    try:
        yield
    except worded as refusal:
        message = str(refusal)
    except OSError as error:
        if error.filename is None:
            raise
        message = f"{error.filename}: {error.strerror}."
    else:
        return
    complain(message)
    raise typer.Exit(1)
