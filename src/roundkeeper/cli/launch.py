"""Where the `roundkeeper` command starts. A plain roll is over before Typer would have loaded."""

import gc
import sys
from contextlib import suppress


def launch() -> None:
    gc.set_threshold(50_000)  # the usual 700 stalls a search, and slows a long import
    match sys.argv[1:]:
        case ["roll", expression] if not expression.startswith("-"):
            from roundkeeper.cli.dice import print_rolls
            from roundkeeper.dice import DiceError

            with suppress(DiceError, OSError, UnicodeError):  # the whole command meets these again, and words them
                print_rolls(expression, None, 1, False)
                sys.stdout.flush()
                return
    from roundkeeper.cli.main import main

    main()
