"""Ending a subcommand with a refusal's own words instead of a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer


@contextmanager
def refusing(*refusals: type[Exception]) -> Iterator[None]:
    try:
        yield
    except refusals as refusal:
        from roundkeeper.cli.console import complain

        complain(str(refusal))
        raise typer.Exit(1) from None
