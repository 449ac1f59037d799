"""What the party knows of a creature. (Core, Skills: Knowledge)"""

from typing import Annotated, NamedTuple

from msgspec import structs

from roundkeeper.engine.audience import EVERYBODY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import PARTY
from roundkeeper.engine.muster import kind_of
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.slots import number_from
from roundkeeper.engine.totals import NOTHING, Total
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.content.skills import skill_title, skills
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.rules.asking import ask_if_trained, filled
from roundkeeper.systems.pathfinder.rules.effects.rolls import against_tags, d20, use_up
from roundkeeper.systems.pathfinder.rules.effects.targeting import natures
from roundkeeper.systems.pathfinder.rules.skills.checks import is_untrained
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import FightEvent
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.state.lore import Lore, Rarity, Try
from roundkeeper.systems.pathfinder.state.tally import sharers
from roundkeeper.systems.pathfinder.stats.challenge import rating_of
from roundkeeper.systems.pathfinder.stats.checks import skill_bonus
from roundkeeper.systems.pathfinder.stats.useful_facts import skill_for, useful_facts

command = Commands("Checks")
TOPIC = "knowledge"
BASE_DCS: dict[Rarity, int] = {"common": 5, "usual": 10, "rare": 15}
_FOR_EACH_FACT = 5


class LoreSet(FightEvent, frozen=True, tag="lore-set"):
    kind: str
    lore: Lore

    def apply(self, state: Fight) -> None:
        state.lore = {**state.lore, self.kind: self.lore}


class Recalled(NamedTuple):
    knower: Creature
    total: int
    facts: int
    is_barred: bool  # it is untrained, and the DC is too high for that


def _kind(fight: Fight, creature: Creature) -> str:
    """One in disguise is a kind of its own, or the same totals again would give it away."""
    return f"{creature.profile.name} as {kind_of(fight, creature.id)}".lower()


def _rating(profile: Profile) -> float:
    rating = rating_of(profile.cr or "")
    return profile.level if rating is None else rating


def lore_on(fight: Fight, creature: Creature) -> Lore:
    """The book's example of a common monster is the goblin, so its like are taken to be."""
    is_common = creature.profile.type == "humanoid" and _rating(creature.profile) < 1
    return fight.lore.get(_kind(fight, creature)) or Lore(rarity="common" if is_common else "usual")


def dc_for(profile: Profile, rarity: Rarity) -> int:
    return BASE_DCS[rarity] + int(_rating(profile))


def recalled(fight: Fight, creature: Creature) -> list[Recalled]:
    lore, found = lore_on(fight, creature), []
    dc = dc_for(creature.profile, lore.rarity)
    for knower in fight.creatures.values():
        if attempt := lore.tries.get(fight.identity_of(knower.id)):
            is_barred = not attempt.is_trained and dc > skills()[TOPIC].untrained_up_to
            facts = 0 if is_barred or attempt.total < dc else 1 + (attempt.total - dc) // _FOR_EACH_FACT
            found.append(Recalled(knower, attempt.total, facts, is_barred))
    return found


def verdict_on(each: Recalled) -> str:
    return "untrained" if each.is_barred else counted(each.facts, "fact") if each.facts else "nothing"


def _try(table: Table, knower: Creature, creature: Creature) -> Try:
    """The untrained roll too, and nobody is shown the bonus: either would tell the skill, and so the type."""
    skill = skill_for(creature.profile)
    ask_if_trained(table, knower, skill)
    bonus = filled(table, knower, skill_bonus(knower.sheet, skill, against_tags(natures(creature))), secretly=True)
    die = d20(table, knower, phrase("Knowledge"), NOTHING)
    total: Total = die.total if die.natural is None else die.total + bonus
    use_up(table, knower, bonus)
    table.say("{} rolls {}: {}.", knower, skill_title(skill), total, topic=TOPIC)
    return Try(total=total.value, is_trained=not is_untrained(knower, skill, None))


def _list_facts(table: Table, creature: Creature) -> None:
    facts = "; ".join(f"({number}) {fact}" for number, fact in enumerate(useful_facts(creature.profile), 1))
    table.remind("To give out: {}.", facts, topic=TOPIC, hint=f"To tell the players one: tell-fact {creature.id} 1")


def learn(table: Table, knower: Creature, creature: Creature, total: int) -> None:
    """As by a trained check with this result, unless its own try was better."""
    fight, lore = table.state, lore_on(table.state, creature)
    earlier = lore.tries.get(who := fight.identity_of(knower.id))
    attempt = Try(total=max(total, earlier.total if earlier and earlier.is_trained else 0), is_trained=True)
    table.emit(LoreSet(_kind(fight, creature), structs.replace(lore, tries=lore.tries | {who: attempt})))
    for each in (each for each in recalled(fight, creature) if each.knower is knower):
        table.say("{} has {}: {}.", knower, each.total, verdict_on(each), topic=TOPIC)
        if each.facts:
            _list_facts(table, creature)


@command("knowledge <creature> [<rarity>]")
def knowledge(table: Table, creature: One, rarity: Rarity | None = None) -> None:
    """What does the party know of it? Each has one try for its kind. A new rarity judges the same rolls again."""
    fight, lore = table.state, lore_on(table.state, creature)
    knowers = [each for each in sharers(fight) if not (each.is_down or each.has("raging") or each is creature)]
    if not knowers:
        raise Refused("Nobody of the party is awake and calm enough to think about it.", TOPIC)
    fresh = [each for each in knowers if fight.identity_of(each.id) not in lore.tries]
    rolls = table.each(fresh, lambda each: _try(table, each, creature))
    tries = lore.tries | {fight.identity_of(each.id): roll for each, roll in zip(fresh, rolls, strict=True)}
    lore = structs.replace(lore, rarity=rarity or lore.rarity, tries=tries)
    table.emit(LoreSet(_kind(fight, creature), lore))
    skill, dc = skill_title(skill_for(creature.profile)), dc_for(creature.profile, lore.rarity)
    table.say("What is known of {}: {}, DC {} ({}).", creature, skill, dc, lore.rarity, topic=TOPIC)
    results = recalled(fight, creature)
    for each in results:
        table.say("{} has {}: {}.", each.knower, each.total, verdict_on(each), tone="good" if each.facts else "plain")
        if each.knower in fresh or not rarity:
            table.show("{} thinks about {}: Knowledge {}.", each.knower, creature, each.total)
    if any(each.facts for each in results):
        _list_facts(table, creature)
    checks = {each.knower.id: {"total": each.total, "facts": each.facts} for each in results}
    table.result |= {"dc": dc, "checks": checks, "success": any(each.facts for each in results)}


@command("<actor> recall <target>")
def recall(table: Table, actor: One, target: One) -> None:
    """Ask what the party knows of a creature. It takes no action, and the check is the whole party's."""
    if actor.side != PARTY or actor.is_down:
        raise Refused("Only one of the party who is awake can ask.", TOPIC)
    knowledge(table, target)
    table.result.clear()


@command("tell-fact <creature> <number>")
def tell_fact(table: Table, creature: One, number: Annotated[int, number_from(1, 999)]) -> None:
    """Tell the players one of a creature's facts, by its number in the list that `knowledge` gives."""
    facts, lore = useful_facts(creature.profile), lore_on(table.state, creature)
    if number > len(facts):
        raise Refused(f"{creature.name} has {counted(len(facts), 'fact')}.", TOPIC)
    told = tuple(dict.fromkeys((*lore.told, facts[number - 1])))
    table.emit(LoreSet(_kind(table.state, creature), structs.replace(lore, told=told)))
    table.say("Known of {}. {}.", creature, facts[number - 1].removesuffix("."), heard=EVERYBODY)
