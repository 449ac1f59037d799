"""The fight at a prompt, with completion, history and questions."""

from collections.abc import Iterator
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from roundkeeper.cli.console import console, print_lines, print_questions, print_state, safe
from roundkeeper.engine.wording import Line
from roundkeeper.games.campaign import Campaign


class _Commands(Completer):
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor.lstrip()
        lines = self._campaign.completions(typed)
        for question in self._campaign.questions[:1]:
            lines = [option for option in question.options if option.startswith(typed)] or lines
        for line in lines:
            shared = typed.rfind(" ") + 1
            yield Completion(line, -len(typed), display=safe(line[shared:] if line.startswith(typed) else line))


def run_prompt(campaign: Campaign, stored: bool) -> None:
    session: PromptSession[str] = PromptSession(completer=_Commands(campaign), complete_while_typing=False)
    if not stored:
        console().print("This game is not saved. To save as you go: roundkeeper play --campaign FILE", style="yellow")
    print_state(campaign.listing())
    if campaign.waiting:
        console().print(safe(f"Still waiting: {campaign.waiting.command}"))
        print_lines(campaign.so_far()[1])
    while True:
        try:
            campaign.refresh()
            print_questions(campaign.questions, campaign.chance_of)
            typed = session.prompt(_prompt(campaign), bottom_toolbar=_status(campaign))
            for line in typed.split("\n"):  # a paste may hold several
                if line.strip().lower() in ("quit", "exit"):
                    return
                if not _run(campaign, "help" if line.strip() == "?" else line):
                    break
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def _prompt(campaign: Campaign) -> str:
    if campaign.questions:
        return f"{campaign.questions[0].id}? "
    return f"{safe(campaign.listing().turn)}> "


def _status(campaign: Campaign) -> str:
    listing = campaign.listing()
    if not listing.status:
        return safe(f"{listing.title}. Tab completes; help lists the commands; quit leaves.")
    return safe(f"{listing.title} | {listing.status}")


def _run(campaign: Campaign, line: str) -> bool:
    _, told = campaign.so_far()
    reply = campaign.run(line, attended=True, folder=Path.cwd())
    if not reply.ok:
        hint = " To overrule, put force before the command." if reply.can_force else ""
        console().print(safe(f"{reply.error}{hint}"), style="red")
        return False
    print_lines(_untold(reply.lines, told))
    if reply.result.get("show"):
        print_state(campaign.listing())
    return True


def _untold(lines: list[Line], told: list[Line]) -> list[Line]:
    """A command that was answered tells its story from the start again."""
    untold = list(lines)
    for line in told:
        if line in untold:
            untold.remove(line)
    return untold
