"""What the Cypher game's players see and say."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec import structs

from roundkeeper.engine.clock import word_span
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import split
from roundkeeper.engine.muster import shown_name
from roundkeeper.engine.offers import Begun
from roundkeeper.engine.totals import NOTHING
from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.cypher.effects import PLAIN_CONDITIONS
from roundkeeper.systems.cypher.pools import STATS
from roundkeeper.systems.cypher.rolls import TaskRoll
from roundkeeper.systems.cypher.scene import Character, Opponent, Scene
from roundkeeper.systems.cypher.sheet import armor_in_words, identity, sections
from roundkeeper.systems.cypher.view import boons_in_words, effects_in_words
from roundkeeper.web.cypher.cards import Cards, against_a_secret, card, in_the_open, odds_rows, verb_of
from roundkeeper.web.cypher.panel import Panel, panel
from roundkeeper.web.seats.odds import odds_for
from roundkeeper.web.seats.requests import walk_for
from roundkeeper.web.seats.rules import DOWN, Figure, OwnSheet, SeatRules, health_in_words, is_named_unlike_its_id
from roundkeeper.web.seats.sight import SOMEBODY_UNSEEN, Sight

_PLAYERS_WORDS = {
    *("actor", "foe", "target", "against", "stat", "stats", "weapon", "feet", "rests", "shares"),
    *("effort", "damage_effort", "using", "retry", "use name", "task difficulty", "task skill", "advance skill"),
    *("treat patient", "treat pool", "treat difficulty"),
}
_OF_OPEN_DIFFICULTY = ("task", "treat", "move")  # the others are against an opponent's level
_BETWEEN_CHANCES = " / "


def _as_known(scene: Scene, handles: Mapping[str, str], turn: str) -> Scene:
    creatures: dict[str, Character | Opponent] = {}
    for who, creature in scene.creatures.items():
        if isinstance(creature, Character) and who in handles:
            creatures[who] = _known_character(creature, handles)
        elif who in handles:
            name, health = shown_name(scene, who), int(not creature.out)
            creatures[handles[who]] = Opponent(
                id=handles[who], name=name, level=1, health=health, max_health=1, damage=0
            )
    return Scene(
        creatures=creatures,
        departed=SOMEBODY_UNSEEN,
        house=scene.house,
        round=scene.round,
        turn=turn,
        clock=scene.clock,
        rested=scene.rested,
    )


def _known_character(actor: Character, handles: Mapping[str, str]) -> Character:
    last = actor.last_roll
    if isinstance(last, TaskRoll):
        plan = structs.replace(last.plan, other=handles.get(last.plan.other, ""), unseen=NOTHING)
        last = None if last.plan.other and not plan.other else structs.replace(last, plan=plan)
    boons = (boon for boon in actor.boons if not boon.against or boon.against in handles)
    if (announced := actor.announced) and announced.foe:
        announced = structs.replace(announced, foe=handles[announced.foe]) if announced.foe in handles else None
    return structs.replace(
        actor,
        announced=announced,
        last_roll=last,
        boons=tuple(structs.replace(boon, against=handles.get(boon.against, "")) for boon in boons),
        lasting={name: lasting for name, lasting in actor.lasting.items() if name in PLAIN_CONDITIONS},
    )


def _figure(scene: Scene, who: str) -> Figure:
    creature = scene.creatures[who]
    if isinstance(creature, Opponent):
        return Figure(
            DOWN if creature.out else health_in_words(creature.health, creature.max_health), [], down=creature.out
        )
    points = f"{creature.pools.total}/{creature.max_pools.total} points"
    conditions = [words for name, words in effects_in_words(creature).items() if name in PLAIN_CONDITIONS]
    return Figure(points, [creature.track] * (creature.track != "hale") + conditions, down=creature.out)


def _sheet(scene: Scene, who: str) -> OwnSheet:
    actor = next(each for each in scene.characters if each.id == who)
    numbers = {stat.title(): f"{actor.pools[stat]}/{actor.max_pools[stat]}" for stat in STATS}
    numbers |= {"Effort": str(actor.effort), "Brownie": str(actor.brownie_points)}
    facts = {
        "Character": [identity(actor), f"{actor.xp} XP"],
        "Edge": [f"{stat.title()} {actor.edge[stat]}" for stat in STATS],
        "Armor": [armor_in_words(actor.kit)],
    }
    if boons := boons_in_words(scene, actor):
        facts["Gained"] = boons
    for heading, items in sections(actor).items():
        facts[heading] = [f"{item.name} ({item.detail})" if item.detail else item.name for item in items]
    return OwnSheet(numbers, facts, panel=panel(scene, actor, is_gm=False))


def _cards(campaign: Campaign, sight: Sight, who: str, deed: str) -> Cards:
    """From the table as the players know it, but for the bare chance where the GM shows odds."""
    command = f"{who} {deed}"
    walk = walk_for(campaign, sight, Begun(command))
    try:
        rows, verb = odds_rows(walk.language, walk.library, walk.state, who, deed), verb_of(deed)
        asks_gm = not sight.rules.allows(*walk.language.parse(split(command), walk.state, walk.library))
    except Refused as refusal:
        return Cards.refused(refusal)
    if verb in _OF_OPEN_DIFFICULTY:
        wordings = [in_the_open(row, verb) for row in rows]
    else:
        chances = [""] * len(rows)
        with suppress(Refused):
            chances = odds_for(campaign, sight, split(command)).split(_BETWEEN_CHANCES)
        wordings = [against_a_secret(row, verb, chance) for row, chance in zip(rows, chances, strict=True)]
    cards = [card(row, wording, command, walk.obstacle) for row, wording in zip(rows, wordings, strict=True)]
    return Cards(cards, asks_gm=asks_gm)


CYPHER_SEATS = SeatRules[Scene](
    progress=lambda scene: scene.round or None,
    seen=lambda scene: [creature.id for creature in scene.order if not creature.hidden],
    figure=_figure,
    sheet=_sheet,
    panel_type=Panel,
    as_known=_as_known,
    has_false_name=lambda scene, who: isinstance(scene.creatures[who], Opponent) and is_named_unlike_its_id(scene, who),
    groups=("Turns", "Tasks", "Effects", "Rest", "Brownie points", "Advancement"),
    words=_PLAYERS_WORDS,
    clock=lambda scene: word_span(scene.clock, 2),
    requests={"cards": _cards},
    asking_odds=lambda words: [words[0], "odds", *words[1:]],
    word_odds=lambda result: _BETWEEN_CHANCES.join(f"{row['percent']}%" for row in result["odds"]),
)
