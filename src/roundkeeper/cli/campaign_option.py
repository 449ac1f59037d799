"""The `--campaign` flag, which takes a campaign's name or its file."""

from pathlib import Path
from typing import Any

import typer

from roundkeeper.cli.console import complain


def campaign_option(meaning: str, *, must_exist: bool = False) -> Any:
    def located(word: str) -> Path:
        from roundkeeper.campaign import collection

        path = collection.located(word)
        if must_exist and not path.exists():
            raise typer.BadParameter(collection.no_such_campaign(word))
        if path == Path(word) and (namesake := collection.called(word)) and namesake.resolve() != path.resolve():
            complain(f'This is the file "{word}" here. For the campaign of that name, say: --campaign "{namesake}"')
        return path

    return typer.Option("--campaign", parser=located, help=meaning, metavar="NAME-OR-FILE")
