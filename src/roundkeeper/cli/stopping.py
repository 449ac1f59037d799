"""A closed terminal window or a `kill` ends a subcommand as Ctrl+C would: what is open gets closed."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


class _Stopped(SystemExit):
    """An event loop lets no other kind of exception through."""


def _stop(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a closing window signals twice, and closing must not be cut short
    raise _Stopped


def _hang_up(*_: object) -> None:
    signal.raise_signal(signal.SIGTERM)  # which the server takes over while it runs


@contextmanager
def closing_on_signals() -> Iterator[None]:
    signal.signal(signal.SIGTERM, _stop)
    hangup = getattr(signal, "SIGHUP", None)
    if hangup and signal.getsignal(hangup) != signal.SIG_IGN:  # as under nohup
        signal.signal(hangup, _hang_up)
    try:
        yield
    except _Stopped:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTERM)
