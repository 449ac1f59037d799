"""What Pathfinder's players see and say."""

from collections.abc import Iterator
from typing import Any, cast

from msgspec import structs

from roundkeeper.engine.clock import word_span
from roundkeeper.engine.events import PARTY
from roundkeeper.engine.language import split
from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.pathfinder.content.equipment import COPPER_IN
from roundkeeper.systems.pathfinder.model.house import SHOWN_TERRAIN
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.play.explain import statistics
from roundkeeper.systems.pathfinder.play.menu import offers, out_of_turn
from roundkeeper.systems.pathfinder.play.rewards.experience import experience_of
from roundkeeper.systems.pathfinder.play.setup import goes_by_its_own_name
from roundkeeper.systems.pathfinder.play.view import shown_effects, shown_view
from roundkeeper.systems.pathfinder.rules.effects.marks import MARKS
from roundkeeper.systems.pathfinder.rules.space.sight import sees
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.state.hearing import PLAIN_TO_SEE
from roundkeeper.systems.pathfinder.state.ledger import money
from roundkeeper.systems.pathfinder.stats.blanks import SHOWN
from roundkeeper.systems.pathfinder.stats.weapons import spelled
from roundkeeper.web.pathfinder.board import Board, shown_zones, tokens
from roundkeeper.web.pathfinder.drawn_walls import drawn_walls
from roundkeeper.web.pathfinder.known import as_known
from roundkeeper.web.pathfinder.known_spells import without_secret_spells
from roundkeeper.web.pathfinder.odds import Estimate, RowOdds
from roundkeeper.web.pathfinder.order import time_left
from roundkeeper.web.pathfinder.panel import Panel, obstacles_on, panel, spell_notes_on
from roundkeeper.web.pathfinder.traps import drawn_traps
from roundkeeper.web.seats.odds import odds_for
from roundkeeper.web.seats.refusals import PublicLibrary
from roundkeeper.web.seats.rules import DOWN, HEALTH_SHARES, Figure, OwnSheet, SeatRules, health_in_words
from roundkeeper.web.seats.sight import Sight, party_of

# Naming a foe's item is the GM's: a guess that fits would tell what it carries.
_WITH_OWN_ITEM = (
    "draw",
    "retrieve",
    "sheathe",
    "drop",
    "pick-up",
    "put-on",
    "take-off",
    "load",
    "drink",
    "feed",
    "read",
    "activate",
    "recharge",
)
_PLAYERS_WORDS = {
    *("actor", "target", "targets", "ally", "allies", "foe", "patient", "steed", "watched", "named", "excluded"),
    *(
        "square",
        "squares",
        "spot",
        "ending",
        "corner",
        "far",
        "onward",
        "before",
        "after",
        "height",
        "mode",
        "tumble",
        "full_speed",
    ),
    *("weapon", "off_hand", "naturals", "line", "ammunition", "two_handed", "lethal", "nonlethal", "spare"),
    "toggles",
    *("one_by_one", "defensively", "full", "fast", "mount_attacks", "ki"),
    *("maneuver", "follow", "follow_up", "most", "reverse", "how", "rolling", "trigger", "words", "action", "provokes"),
    *(
        "spell",
        "rod",
        "metamagic",
        "heightened",
        "choice",
        "summon",
        "charges",
        "distraction",
        "purpose",
        "subtype",
        "name",
    ),
    *("ability", "power", "condition", "terrain", "kind", "ailment", "skill", "take_10", "take_20", "resisting"),
    *("prepare spells", "prepare source"),
    *("save", "against", "disable trap"),
    *(f"{verb} item" for verb in _WITH_OWN_ITEM),
    *("cover", "improved_cover", "concealment", "total_concealment", "into_melee"),  # these only hinder the speaker
}
_WITH_ODDS = ("maintain", "escape", "rake", "release")


def _seen(fight: Fight) -> list[str]:
    party = [each for each in fight.creatures.values() if each.side == PARTY]

    def is_in_sight(creature: Creature) -> bool:
        return creature.side == PARTY or not creature.has("invisible") or any(sees(fight, e, creature) for e in party)

    return [creature.id for creature in fight.order if not creature.hidden and is_in_sight(creature)]


def _figure(fight: Fight, who: str) -> Figure:
    creature = fight.creatures[who]
    most, conditions = creature.sheet.max_hp.value, list(creature.sheet.conditions)
    if creature.side == PARTY:
        return Figure(f"{creature.hp}/{most} hp", conditions, creature.is_down)
    health = DOWN if creature.is_down else health_in_words(creature.hp, most)
    return Figure(health, [name for name in conditions if name in PLAIN_TO_SEE], creature.is_down)


def _summoner_of(fight: Fight, creature: Creature) -> str:
    """An identity. One that is here for a time has it from the effect that keeps it here."""
    sources = (each.source for each in creature.effects if "summoned" in each.grants and each.source)
    return creature.summoner or next(map(fight.identity_of, sources), "")


def _summoned_by(fight: Fight, own: list[str]) -> list[str]:
    """And whatever those have called in turn. Each has joined after its summoner."""
    masters, called = set(map(fight.identity_of, own)), []
    for creature in fight.creatures.values():
        if _summoner_of(fight, creature) in masters and creature.side == PARTY:
            masters.add(fight.identity_of(creature.id))
            called.append(creature.id)
    return called


def _is_follower(fight: Fight, who: str) -> bool:
    creature = fight.creatures[who]
    origin = creature.profile.origin
    return bool(_summoner_of(fight, creature) or (origin and origin.companion))


def _terrain(fight: Fight) -> dict[str, list[Square]]:
    kinds = {*fight.terrain, *(kind for zone in fight.zones for kind in zone.terrain)}
    return {kind: sorted(fight.squares_of(kind)) for kind in sorted(kinds)} if SHOWN_TERRAIN.on(fight) else {}


def _earnings(fight: Fight, creature: Creature) -> list[str]:
    xp, purse = experience_of(fight, creature), fight.ledger.purses.get(creature.id)
    return [*([f"{xp:,} XP"] if xp else []), *([money(purse)] if purse else [])]


def _numbers(view: dict[str, Any]) -> dict[str, str]:
    plain = {"AC": view["ac"]["normal"], "Touch": view["ac"]["touch"], "Flat": view["ac"]["flat_footed"]}
    plain |= {"CMD": view["cmd"], "Speed": view["speed"]}
    plain |= {label: view[key] for label, key in (("Temp hp", "temp_hp"), ("Nonlethal", "nonlethal")) if view[key]}
    signed = {save.title(): bonus for save, bonus in view["saves"].items()} | {"CMB": view["cmb"]}
    return (
        {"hp": f"{view['hp']}/{view['max_hp']}"}
        | {label: str(value) for label, value in plain.items() if value is not None}
        | {label: value if value == SHOWN else f"{value:+d}" for label, value in signed.items() if value is not None}
    )


def _effects(fight: Fight, creature: Creature) -> Iterator[str]:
    """What the party did to itself. A curse or a disease shows only in the numbers."""
    party = party_of(fight)
    for effect in shown_effects(creature):
        is_own_mark = effect.kind in MARKS and effect.source in fight.creatures
        if is_own_mark or (effect.source in party and not effect.course):
            name = (
                f"{effect.name.partition(' on ')[0]} on {fight.name_of(effect.source)}" if is_own_mark else effect.name
            )
            yield f"{name} ({left})" if (left := time_left(fight, [effect])) else name


def _offers(fight: Fight, creature: Creature) -> Iterator[Offer]:
    yield from (structs.replace(offer, group="Now") for offer in out_of_turn(fight, creature))
    for offer in offers(fight, creature):
        verb = offer.command.split()[0]
        if verb in _WITH_ODDS:
            yield structs.replace(offer, detail="")
        elif not (verb == "grope" and creature.at):
            yield offer
    yield from _on_suspicion(creature)
    yield from creature.sheet.remember("skill offers", lambda: list(_skills(creature)))


def _on_suspicion(creature: Creature) -> Iterator[Offer]:
    """These are always there, since a button that came and went would tell of what it is for."""
    if creature.at:
        yield Offer("Other", "Grope", "grope {}", "square", "for the unseen")
    for ailment in ("poison", "disease"):
        yield Offer("Other", f"Treat {ailment}", f"treat {{}} {ailment}", "target")


def _skills(creature: Creature) -> Iterator[Offer]:
    known = statistics(creature)
    for skill in creature.profile.skills:
        if (name := skill.name.lower()) in known and (total := known[name]()):
            yield Offer("Skills", skill.name, f"check {name}", detail=f"{total.value:+d}")


def _board(sight: Sight) -> Board:
    """The party's own areas are drawn. Terrain, and what a foe has laid, only if the GM shows it."""
    fight, known = cast(Fight, sight.state), cast(Fight, sight.known)
    actor = known.creatures.get(sight.turn)
    shown = tokens(known, actor if actor and actor.side == PARTY else None)
    for token in (each for each in shown if each.side != PARTY):
        token.health = HEALTH_SHARES[_figure(fight, sight.ids[token.id]).health]
    zones, walls = shown_zones(fight, sight.party), drawn_walls(fight, is_gm=False)
    return Board(shown, _terrain(fight), zones, walls, drawn_traps(known))


def _obstacles(campaign: Campaign, sight: Sight, who: str) -> dict[str, str]:
    return obstacles_on(cast(Fight, sight.known), campaign.language, PublicLibrary(), who) if who in sight.own else {}


def _spell_notes(campaign: Campaign, sight: Sight, who: str) -> dict[str, str]:
    return spell_notes_on(cast(Fight, sight.known), who) if who in sight.own else {}


def _odds(campaign: Campaign, sight: Sight, command: str) -> RowOdds:
    return RowOdds(Estimate(odds_for(campaign, sight, split(command))))


def _sheet(fight: Fight, who: str) -> OwnSheet:
    creature = fight.creatures[who]
    view, routines = shown_view(fight, creature), (*creature.arsenal.melee, *creature.arsenal.ranged)
    sheet = creature.sheet
    scores = {} if creature.profile.on_paper else view["abilities"]
    facts = {
        "Effects": list(_effects(fight, creature)),
        "Attacks": sheet.remember(
            "attacks", lambda: [spelled(sheet, each) for routine in routines for each in routine]
        ),
        "Abilities": [f"{name.title()} {score}" for name, score in scores.items() if score is not None],
        "Gear": [
            f"{item.count} {item.name}" if item.name in COPPER_IN else item.name
            for item in creature.gear
            if not item.lost
        ],
        "Earned": _earnings(fight, creature),
    }
    return OwnSheet(_numbers(view), facts, panel=panel(fight, creature, _offers(fight, creature)))


PATHFINDER_SEATS = SeatRules[Fight](
    progress=lambda fight: fight.round if fight.running else None,
    seen=_seen,
    figure=_figure,
    sheet=_sheet,
    panel_type=Panel,
    as_known=as_known,
    for_seat=without_secret_spells,
    summoned_by=_summoned_by,
    is_follower=_is_follower,
    has_false_name=lambda fight, who: not goes_by_its_own_name(fight.creatures[who]),
    groups=(
        *("Turns", "Moving", "Attacking", "Special", "Maneuvers", "Timing", "Hands", "Mounts", "Feats", "Checks"),
        *("Class features", "Magic"),
    ),
    takes_turns=lambda known, who: known.rider_of(known.creatures[who]) is None,
    board=_board,
    board_type=Board,
    clock=lambda fight: word_span(fight.clock, 2),
    requests={"obstacles": _obstacles, "odds": _odds, "spell-notes": _spell_notes},
    words=_PLAYERS_WORDS,
)
