"""What the Cypher game's players see and say."""

from collections.abc import Container, Iterator, Mapping

from msgspec import structs

from roundkeeper.engine.language import quoted, split
from roundkeeper.engine.muster import shown_name
from roundkeeper.engine.totals import NOTHING
from roundkeeper.systems.cypher.advancement import XP_PER_ADVANCE
from roundkeeper.systems.cypher.effects import PLAIN_CONDITIONS
from roundkeeper.systems.cypher.pools import STATS
from roundkeeper.systems.cypher.rolls import TaskRoll
from roundkeeper.systems.cypher.scene import Character, Opponent, Scene
from roundkeeper.systems.cypher.sheet import armor_in_words, identity, sections
from roundkeeper.systems.cypher.tasks import RUN_FEET, WALK_FEET
from roundkeeper.systems.cypher.view import effects_in_words
from roundkeeper.web.cypher.panel import panel
from roundkeeper.web.seats.rules import DOWN, Deed, Figure, OwnSheet, SeatRules, health_in_words, is_named_unlike_its_id
from roundkeeper.web.seats.sight import SOMEBODY_UNSEEN

_PLAYERS_WORDS = {
    *("actor", "foe", "target", "against", "stat", "stats", "weapon", "feet", "rests", "shares"),
    *("effort", "damage_effort", "using", "retry", "use name", "task difficulty", "task skill", "advance skill"),
}
_BUY = f"For {XP_PER_ADVANCE} XP"
_ADVANCES = {
    "pools": [Deed(_BUY, "4 pool points", "advance pools", "form", "such as: might 3 speed 1")],
    "edge": [Deed(_BUY, f"{stat.title()} Edge", f"advance edge {stat}") for stat in STATS],
    "effort": [Deed(_BUY, "Effort", "advance effort")],
    "skill": [Deed(_BUY, "A skill", "advance skill", "form", "such as: climbing")],
}


def _as_known(scene: Scene, handles: Mapping[str, str], turn: str) -> Scene:
    creatures: dict[str, Character | Opponent] = {}
    for who, creature in scene.creatures.items():
        if isinstance(creature, Character) and who in handles:
            creatures[who] = _known_character(creature, handles, scene.creatures.keys() - handles.keys())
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


def _known_character(actor: Character, handles: Mapping[str, str], unseen: Container[str]) -> Character:
    last = actor.last_roll
    if isinstance(last, TaskRoll):
        plan = structs.replace(last.plan, other=handles.get(last.plan.other, ""), unseen=NOTHING)
        last = None if last.plan.other in unseen else structs.replace(last, plan=plan)
    boons = (boon for boon in actor.boons if not boon.against or boon.against in handles)
    return structs.replace(
        actor,
        last_roll=last,
        boons=tuple(structs.replace(boon, against=handles.get(boon.against, "")) for boon in boons),
        lasting={name: lasting for name, lasting in actor.lasting.items() if name in PLAIN_CONDITIONS},
    )


def _figure(scene: Scene, who: str) -> Figure:
    creature = scene.creatures[who]
    if isinstance(creature, Opponent):
        return Figure(DOWN if creature.out else health_in_words(creature.health, creature.max_health), [])
    points = f"{creature.pools.total}/{creature.max_pools.total} points"
    conditions = [words for name, words in effects_in_words(creature).items() if name in PLAIN_CONDITIONS]
    return Figure(points, [creature.track] * (creature.track != "hale") + conditions)


def _recoveries(actor: Character) -> Iterator[Deed]:
    """Points that are not placed are lost, so each button places them all."""
    if not actor.recovery:
        return
    missing = actor.max_pools - actor.pools
    divisions = dict.fromkeys(missing.portion(actor.recovery, (first, *STATS)) for first in STATS)
    for shares in divisions:
        words = " ".join(f"{stat} {shares[stat]}" for stat in STATS)
        yield Deed("Now", f"Recover {shares.worded()}", f"recover {words}")
    if len(divisions) > 1:
        yield Deed("Now", f"Divide {actor.recovery} otherwise", "recover", "form", "such as: might 3 speed 2")


def _deeds(scene: Scene, actor: Character) -> Iterator[Deed]:
    offered, effort = panel(scene, actor), actor.effort
    foes_in_sight = any(not foe.out for foe in scene.opponents)
    if offered["undecided"] and foes_in_sight:
        yield Deed("Now", "Initiative", "initiative", most_effort=effort)
    for name, weapon in actor.kit.weapons.items() if foes_in_sight else ():
        command, detail = f"attack {{}} with {quoted(name)}", f"{weapon.damage} damage"
        yield Deed("Attack", name.capitalize(), command, "target", detail, most_effort=effort)
    for stat in STATS:
        if foes_in_sight:
            yield Deed("Defend", stat.title(), f"defend {{}} {stat}", "target", most_effort=effort)
        yield Deed("Task", stat.title(), f"task {stat} difficulty {{}}", "number", most_effort=effort)
    yield from _recoveries(actor)
    if scene.running:
        yield Deed("Move", f"{WALK_FEET} ft.", f"move {WALK_FEET}", detail="a task")
        yield Deed("Move", f"{RUN_FEET} ft.", f"move {RUN_FEET}", detail="a Speed task", most_effort=effort)
    for kind in offered["advances"]:
        yield from _ADVANCES[kind]
    for group, key in (("Now", "follow_ups"), ("Abilities", "abilities"), ("Rest", "rests")):
        for offer in offered[key]:
            who, *words = split(offer.command)
            if who == actor.id and words[:2] not in (["effect", "extend"], ["effect", "double"]):
                yield Deed(group, offer.label, " ".join(map(quoted, words)), detail=offer.detail)


def _sheet(scene: Scene, who: str) -> OwnSheet:
    actor = next(each for each in scene.characters if each.id == who)
    numbers = {stat.title(): f"{actor.pools[stat]}/{actor.max_pools[stat]}" for stat in STATS}
    numbers |= {"Effort": str(actor.effort), "Brownie": str(actor.brownie_points)}
    facts = {
        "Character": [identity(actor), f"{actor.xp} XP"],
        "Edge": [f"{stat.title()} {actor.edge[stat]}" for stat in STATS],
        "Armor": [armor_in_words(actor.kit)],
    }
    for heading, items in sections(actor).items():
        facts[heading] = [f"{item.name} ({item.detail})" if item.detail else item.name for item in items]
    return OwnSheet(numbers, facts, list(_deeds(scene, actor)), ["task"] * actor.tasks_left * scene.running)


CYPHER_SEATS = SeatRules[Scene](
    progress=lambda scene: scene.round or None,
    seen=lambda scene: [creature.id for creature in scene.order if not creature.hidden],
    figure=_figure,
    sheet=_sheet,
    as_known=_as_known,
    has_false_name=lambda scene, who: isinstance(scene.creatures[who], Opponent) and is_named_unlike_its_id(scene, who),
    groups=("Turns", "Tasks", "Effects", "Rest", "Brownie points", "Advancement"),
    words=_PLAYERS_WORDS,
    asking_odds=lambda words: [words[0], "odds", *words[1:]],
    word_odds=lambda result: " / ".join(f"{row['percent']}%" for row in result["odds"]),
)
