"""Shopping: the basics, and then the cheapest improvement again and again while the gold lasts."""

from collections.abc import Iterator

from msgspec import Struct

from roundkeeper.systems.pathfinder.builder.characters.build import Possession
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.improvising.plan import Plan
from roundkeeper.systems.pathfinder.builder.characters.progress import Progress
from roundkeeper.systems.pathfinder.builder.characters.shop import Ware, ware_named
from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.content.equipment import armors, identify, weapons
from roundkeeper.systems.pathfinder.stats.training import sheet_of_feats

# (Core, Creating NPCs: Gear) By level; a character with levels in a heroic class reads one row further.
_NPC_GOLD = (260, 390, 780, 1650, 2400, 3450, 4650, 6000, 7800, 10_050, 12_750, 16_350, 21_000, 27_000, 34_800,
             45_000, 58_500, 75_000, 96_000, 123_000, 159_000)  # fmt: skip
_GRADES = ("masterwork", "+1", "+2", "+3", "+4", "+5")
_CURES = ("potion of cure light wounds", "potion of cure moderate wounds", "potion of cure serious wounds")
_PACK = ("backpack", "waterskin", "bedroll")
_SHOTS = 20


class Ladder(Struct):
    """Ever better things for one purpose, of which one is bought."""

    rungs: list[Ware]
    worth: float = 1  # how much more it will pay for this than for another
    count: int = 1
    reached: int = -1


def npc_gold(progress: Progress) -> int:
    is_heroic = any(facts.kind != "npc" for facts in progress.classes.values())
    return _NPC_GOLD[max(0, progress.level - 1 + is_heroic)]


def _graded(name: str) -> list[str]:
    return [name, *(f"{grade} {name}" for grade in _GRADES)]


def _items_for(plan: Plan, stat: str, kind: str) -> list[str]:
    """The worn items that give this bonus and nothing else."""
    records = abilities() | plan.catalog.brew.abilities
    fitting = {
        f"{name} {bonus}": cost
        for name, item in plan.catalog.items.items()
        if (record := records.get(f"item:{name}")) and record.slot
        if {(each.to, each.type, each.when) for each in record.modifiers} == {(stat, kind, ())}
        for bonus, cost in item.costs.items()
    }
    return sorted(fitting, key=fitting.__getitem__)


def _wants(plan: Plan, character: Character) -> Iterator[tuple[list[str], float, int]]:
    """Each ladder's names, worth and count, the most needed first."""
    style, progress = plan.style, character.progress
    for book in character.books:
        yield ["spellbook"] * book.caster.casting.book, 1, 1
    yield from (([name], 1, 1) for name in style.kit)
    if character.books and not sheet_of_feats(character.profile.feats).has("needs-no-materials"):
        yield ["spell component pouch"], 1, 1
    is_armed = "unarmed" not in weapons()[plan.weapon].features
    if is_armed:
        yield _graded(plan.weapon), 0.1 if style.casts else 3, 2 if style.paired else 1
        yield from _ammunition(plan.weapon)
    suits = [name for name in style.armor if progress.is_proficient(name)]
    yield suits[:-1] + _graded(suits[-1]) if suits else _items_for(plan, "ac", "armor"), 1.5 if suits else 0.7, 1
    if style.shield and progress.is_proficient(style.shield) and weapons()[plan.weapon].hands == 1:
        yield _graded(style.shield), 1, 1
    for spare in style.spares:
        if spare != plan.weapon and progress.is_proficient(spare):
            yield [spare], 1, 1
            yield from _ammunition(spare)
    yield from (([name], 1, 1) for name in _PACK if not plan.build.npc)
    yield list(_CURES), 0.3, 1
    yield _items_for(plan, "saves", "resistance"), 1, 1
    yield _items_for(plan, "ac", "deflection"), 0.8, 1
    yield _items_for(plan, "ac", "natural-enhancement"), 0.7, 1
    for ability, worth in zip(plan.scores, (3, 0.8, 0.5), strict=False):
        yield _items_for(plan, ability, "enhancement"), 3 if ability in plan.casting else worth, 1


def _ammunition(weapon: str) -> Iterator[tuple[list[str], float, int]]:
    if shot := weapons()[weapon].ammunition:
        yield [shot], 1, _SHOTS if shot != "bullet" else _SHOTS // 2


def _ladders(plan: Plan, character: Character) -> list[Ladder]:
    build, progress = plan.build, character.progress
    allows_magic = build.npc or build.magic_allowed or progress.level > 1
    ladders: list[Ladder] = []
    for names, worth, count in _wants(plan, character):
        wares = (ware_named(plan.catalog, name, progress.race.size) for name in names)
        filled = {ladder.rungs[0].slot for ladder in ladders} - {""}
        rungs = [ware for ware in wares if ware and (allows_magic or not ware.magic) and ware.slot not in filled]
        if rungs:
            ladders.append(Ladder(rungs, worth, count))
    return ladders


def fill_gear(plan: Plan, character: Character) -> None:
    build = plan.build
    gold = npc_gold(character.progress) if build.npc and build.gold is None else character.outfit.gold
    ladders, (light, medium, _) = _ladders(plan, character), character.load_limits

    def bought() -> list[tuple[Ware, int]]:
        return [(each.rungs[each.reached], each.count) for each in ladders if each.reached >= 0]

    def climb(ladder: Ladder) -> None:
        """What is too dear or too heavy leaves the ladder. Only armor that slows anyway is worth a medium load."""
        ladder.reached += 1
        suits = (armors()[identify("armor", ware.name)] for ware, _ in bought() if ware.category == "armor")
        limit = medium if any(suit.category != "light" for suit in suits) else light
        cost = sum(ware.cost * count for ware, count in bought())
        if cost > gold or sum(ware.weight * count for ware, count in bought()) > limit:
            del ladder.rungs[ladder.reached]
            ladder.reached -= 1

    for ladder in ladders:
        while ladder.reached < 0 and ladder.rungs and not ladder.rungs[0].magic:
            climb(ladder)
    while rising := [ladder for ladder in ladders if ladder.reached + 1 < len(ladder.rungs)]:
        climb(min(rising, key=lambda each: each.rungs[each.reached + 1].cost * each.count / each.worth))
    arms = (weapons()[identify("weapon", ware.name)] for ware, _ in bought() if ware.category == "weapon")
    shots = [weapon.ammunition for weapon in arms if weapon.ammunition]
    build.gear = [
        Possession(name=ware.name, count=count)
        for ware, count in bought()
        if ware.category != "ammunition" or ware.name.endswith(tuple(shots))
    ]
    if build.npc:
        build.gold = gold
