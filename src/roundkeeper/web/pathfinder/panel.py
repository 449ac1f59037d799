"""The acting creature's panel: its actions left, and what it can do."""

from typing import Any

import msgspec

from roundkeeper.engine.language import quoted
from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.play.menu import offers, toggles
from roundkeeper.systems.pathfinder.play.spell_picker import pickers
from roundkeeper.systems.pathfinder.rules.actions import actions_left, marked
from roundkeeper.systems.pathfinder.rules.movement.travel import body_of, speed_of
from roundkeeper.systems.pathfinder.rules.space.space import distance
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.blanks import SHOWN, is_blank

_NEAREST_TRIED = 3


def actor_of(fight: Fight, selected: str) -> Creature | None:
    """One whose readied action has gone off, else whose turn it is; outside an encounter, whoever is looked at.

    Looking at the one whose turn it is gives that one the panel back.
    """
    readied = (each for each in fight.order if marked(each, "readied") and each.can_act and selected != fight.turn)
    who = fight.turn if fight.running else selected
    return next(readied, None) or fight.creatures.get(who) or next(iter(fight.order), None)


def _obstacle(campaign: Campaign, command: str, offer: Offer, foes: list[Creature]) -> str | None:
    """Found by trying the command itself: on the nearest foes, if it needs one."""
    if campaign.waiting or offer.group.startswith(("Spells", "Items")):
        return None
    if not offer.needs:
        return campaign.obstacle(command)
    if offer.needs != "target" or offer.group not in ("Attack", "Maneuvers"):
        return None
    nearest = None
    for foe in foes:
        if (obstacle := campaign.obstacle(command.replace("{}", quoted(foe.id)))) is None:
            return None
        nearest = nearest or obstacle
    return nearest


def obstacles(campaign: Campaign, who: str) -> dict[str, str | None]:
    """By command. Trying them all takes as long as the rest of a repaint, so the page asks afterwards."""
    fight = campaign.state
    if not isinstance(fight, Fight) or (actor := fight.creatures.get(who)) is None:
        return {}
    foes = sorted(
        (foe for foe in fight.foes_of(actor) if not foe.is_down), key=lambda foe: distance(fight, actor, foe) or 0
    )
    commands = {f"{quoted(who)} {offer.command}": offer for offer in offers(fight, actor)}
    return {command: _obstacle(campaign, command, offer, foes[:_NEAREST_TRIED]) for command, offer in commands.items()}


def panel(campaign: Campaign, fight: Fight, actor: Creature) -> dict[str, Any]:
    switches = toggles(fight, actor)
    groups: dict[str, list[dict[str, Any]]] = {}
    for offer in offers(fight, actor):
        command, verb = f"{quoted(actor.id)} {offer.command}", offer.command.partition(" ")[0]
        groups.setdefault(offer.group, []).append(
            {
                "label": offer.label,
                "detail": offer.detail,
                "command": command,
                "needs": offer.needs,
                "spent": offer.spent,
                "toggles": sorted(campaign.language.switches_of(verb, toggles(fight, actor, verb))),
            }
        )
    left = actions_left(fight, actor)
    return {
        "id": actor.id,
        "word": quoted(actor.id),
        "name": actor.name,
        "side": actor.side,
        "canAct": actor.can_act,
        "actions": {action: action in left for action in ("standard", "move", "swift")} if fight.running else {},
        "speed": SHOWN if is_blank(body_of(fight, actor).profile, "speed") else speed_of(fight, body_of(fight, actor)),
        "holding": [item.name for item in actor.gear if item.hands],
        "toggles": switches,
        "pickers": msgspec.to_builtins(pickers(fight, actor)),
        "groups": [{"name": name, "offers": listed} for name, listed in groups.items()],
    }
