"""The acting creature's panel, for the GM and for its player: its actions left, and what it can do."""

from collections.abc import Iterable
from functools import cache
from typing import cast

from msgspec import Struct

from roundkeeper.engine.language import Language, quoted
from roundkeeper.engine.offers import Begun, Walk, filled
from roundkeeper.engine.table import Library
from roundkeeper.games.campaign import Campaign
from roundkeeper.games.registry import SYSTEMS, language_of
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.play.menu import offers, toggles
from roundkeeper.systems.pathfinder.play.offer_steps.choosing import nearest_first
from roundkeeper.systems.pathfinder.play.spell_offers import about_spell
from roundkeeper.systems.pathfinder.play.spell_picker import Picker, pickers
from roundkeeper.systems.pathfinder.rules.actions import actions_left, marked, why_no_action
from roundkeeper.systems.pathfinder.rules.movement.travel import body_of, speed_of
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.blanks import SHOWN, is_blank

_NEAREST_TRIED = 3


class Button(Struct, frozen=True, omit_defaults=True):
    """An offer. Without `needs`, its command is ready; otherwise it begins the steps."""

    label: str
    command: str
    needs: str = ""
    detail: str = ""
    about: str = ""
    obstacle: str = ""
    toggles: tuple[str, ...] = ()  # the words that may be switched on for it


class Group(Struct):
    name: str
    offers: list[Button]


class Panel(Struct, rename="camel"):
    id: str
    word: str
    name: str
    side: str
    can_act: bool
    actions: dict[str, bool]
    speed: int | str
    holding: list[str]
    toggles: list[str]
    pickers: list[Picker]
    groups: list[Group]


def actor_of(fight: Fight, selected: str) -> Creature | None:
    """One whose readied action has gone off, else whose turn it is; outside an encounter, whoever is looked at.

    Looking at the one whose turn it is gives that one the panel back.
    """
    readied = (each for each in fight.order if marked(each, "readied") and each.can_act and selected != fight.turn)
    who = fight.turn if fight.running else selected
    return next(readied, None) or fight.creatures.get(who) or next(iter(fight.order), None)


def _obstacle(walk: Walk[Fight], command: str, offer: Offer, foes: list[Creature]) -> str:
    """Found by trying the command itself: on the nearest foes, if it needs one."""
    if offer.action or offer.spent:
        return ""
    if not offer.needs:
        return walk.obstacle(command)
    if offer.needs != "target" or offer.group not in ("Attack", "Maneuvers"):
        return ""
    nearest = ""
    for foe in foes:
        if not (obstacle := walk.obstacle(filled(command, quoted(foe.id)))):
            return ""
        nearest = nearest or obstacle
    return nearest


def obstacles_on(fight: Fight, language: Language, library: Library, who: str) -> dict[str, str]:
    """By command. Trying them all takes as long as the rest of a repaint, so the page asks afterwards."""
    if (actor := fight.creatures.get(who)) is None:
        return {}
    walk = Walk(fight, language, library, Begun(""), is_gm=False)
    foes = nearest_first(fight, actor, (foe for foe in fight.foes_of(actor) if not foe.is_down))[:_NEAREST_TRIED]
    commands = {f"{quoted(who)} {offer.command}": offer for offer in offers(fight, actor)}
    return {command: why for command, offer in commands.items() if (why := _obstacle(walk, command, offer, foes))}


def obstacles(campaign: Campaign, who: str) -> dict[str, str]:
    return {} if campaign.waiting else obstacles_on(cast(Fight, campaign.state), campaign.language, campaign.shelf, who)


def spell_notes_on(fight: Fight, who: str) -> dict[str, str]:
    """What each spell that it could prepare does. That is too long to go with every repaint, so the page asks."""
    offered = pickers(fight, fight.creatures[who]) if who in fight.creatures else []
    return {spell.name: about_spell(fight, spell.name) for picker in offered for spell in picker.choices}


def spell_notes(campaign: Campaign, who: str) -> dict[str, str]:
    return spell_notes_on(cast(Fight, campaign.state), who)


def panel(fight: Fight, actor: Creature, offered: Iterable[Offer]) -> Panel:
    language, word = language_of(SYSTEMS["pathfinder"]), quoted(actor.id)
    switches = cache(lambda verb: tuple(language.switches_of(verb, toggles(fight, actor, verb))))
    groups: dict[str, list[Button]] = {}
    for offer in offered:
        obstacle = "None left." if offer.spent else why_no_action(fight, actor, offer.action) if offer.action else ""
        words = (*switches(offer.command.partition(" ")[0]), *offer.switches)
        button = Button(offer.label, f"{word} {offer.command}", offer.needs, offer.detail, offer.about, obstacle, words)
        groups.setdefault(offer.group, []).append(button)
    left, body = actions_left(fight, actor), body_of(fight, actor)
    own_switches = (each for group in groups.values() for button in group for each in button.toggles)
    return Panel(
        id=actor.id,
        word=word,
        name=actor.name,
        side=actor.side,
        can_act=actor.can_act,
        actions={action: action in left for action in ("standard", "move", "swift")} if fight.running else {},
        speed=SHOWN if is_blank(body.profile, "speed") else speed_of(fight, body),
        holding=[item.name for item in actor.gear if item.hands],
        toggles=list(dict.fromkeys((*toggles(fight, actor), *own_switches))),
        pickers=pickers(fight, actor),
        groups=[Group(name, listed) for name, listed in groups.items()],
    )
