"""Taking a character from the builder to the table."""

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.systems.pathfinder.characters.character import Character
from roundkeeper.systems.pathfinder.fight import Fight
from roundkeeper.web.desk import Desk


def bring_to_table(desk: Desk, character: Character) -> list[str]:
    """With its companions. Whoever is there already is updated instead. Gives the commands that did it."""
    desk.catch_up()
    fight = desk.campaign.state
    if not isinstance(fight, Fight):
        raise Refused("The table is playing another game. Switch it to Pathfinder first.")
    if not character.progress.level:
        raise Refused("A character needs a class before it can fight.")
    profiles = [character.profile, *character.companions]
    cards = desk.campaign.shelf.store(profiles, policy="replace")
    commands = []
    for profile, card in zip(profiles, cards, strict=True):
        name = quoted(card.id)
        present = [each for each in fight.creatures.values() if each.profile.name == profile.name]
        commands += [f"update {quoted(each.id)} from {name}" for each in present if each.profile != profile]
        if not present:
            commands.append(f"add {name} side {'foes' if character.build.npc else 'party'}")
    for command in commands:
        if not (reply := desk.run(command)).ok:
            raise Refused(reply.error or command)
    return commands
