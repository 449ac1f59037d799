"""A creature's buttons as a list, for the terminal and the API."""

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.engine.slots import Words
from roundkeeper.systems.pathfinder.play.menu import offers
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.state.fight import Table

command = Commands("GM")
_BLANKS = {"target": "TARGET", "targets": "TARGETS...", "area": "X,Y", "square": "X,Y"}


@command("actions <creature> [<text>]", reads_only=True)
def list_actions(table: Table, creature: One, text: Words = "") -> None:
    """List what a creature can do, with the command for each. A text keeps those that mention it, and explains them."""
    found = [
        offer
        for offer in offers(table.state, creature)
        if not offer.spent and text.lower() in f"{offer.group} {offer.label} {offer.about}".lower()
    ]
    if not found:
        raise Refused(f'Nothing that {creature.name} can do mentions "{text}".')
    listed = []
    for offer in found:
        line = f"{quoted(creature.id)} {offer.command}"
        typed = line.replace("{}", _BLANKS.get(offer.needs, "")) + " ..." * (offer.needs == "steps")
        table.say("{}{}: {}", offer.label.rstrip("…"), offer.detail and f" ({offer.detail})", typed)
        if text and offer.about:
            table.say("   {}", offer.about)
        listed.append({"group": offer.group, "label": offer.label, "command": line, "needs": offer.needs})
    table.result["offers"] = listed
