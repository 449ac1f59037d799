"""The fight at a prompt, with completion, history and questions."""

from collections.abc import Iterator
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from roundkeeper.campaign.campaign import Campaign
from roundkeeper.cli.console import console, print_lines, print_state, safe
from roundkeeper.engine.questions import Question
from roundkeeper.engine.wording import Line


class _Commands(Completer):
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        for line in self._campaign.completions(typed):
            yield Completion(line, -len(typed), display=safe(line[typed.rfind(" ") + 1 :]))


def _worded(question: Question) -> str:
    if question.options:
        return f"{question.text} [{', '.join(question.options)}]"
    if not question.dice:
        return f"{question.text} [the total]"
    return f"{question.text}, {question.dice}{question.bonus:+d} [the dice, total N, or roll]"


def _status(campaign: Campaign) -> str:
    state = campaign.view()
    acting = state["creatures"].get(state["turn"])
    if acting is None:
        return "No encounter. help lists the commands; quit leaves."
    return safe(
        f"Round {state['round']} | {acting['name']}, {acting['hp']} hp | {', '.join(acting['actions']) or 'no actions'}"
    )


def run_prompt(campaign: Campaign, stored: bool) -> None:
    session: PromptSession[str] = PromptSession(completer=_Commands(campaign), complete_while_typing=False)
    if not stored:
        console().print("This game is not saved. To save as you go: roundkeeper play --campaign FILE", style="yellow")
    print_state(campaign.view())
    told: list[Line] = []
    while True:
        for question in campaign.questions[:1]:
            console().print(safe(_worded(question)), style="bold")
        try:
            line = session.prompt(
                "? " if campaign.questions else f"{safe(campaign.view()['turn'] or '')}> ",
                bottom_toolbar=_status(campaign),
            )
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        if line.strip().lower() in ("quit", "exit"):
            return
        reply = campaign.run(line, attended=True, folder=Path.cwd())
        if not reply.ok:
            hint = " To overrule, put force before it." if reply.can_force else ""
            console().print(safe(f"{reply.error}{hint}"), style="red")
            continue
        # A command that was answered tells its story from the start again.
        print_lines(each for each in reply.lines if each not in told)
        told = reply.lines if reply.questions else told if campaign.questions else []
        if reply.result.get("show"):
            print_state(campaign.view())
