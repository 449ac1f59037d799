"""Feats and options. Each is tried on the career itself, so that the builder's rules are the only ones."""

from collections.abc import Iterator
from itertools import product

from msgspec import structs

from roundkeeper.systems.pathfinder.builder.characters.career import Career
from roundkeeper.systems.pathfinder.builder.characters.improvising.plan import Plan, picks_made
from roundkeeper.systems.pathfinder.builder.characters.needs import Standing
from roundkeeper.systems.pathfinder.builder.characters.picks import Slot, allows, choices_for
from roundkeeper.systems.pathfinder.builder.characters.progress import feat_named
from roundkeeper.systems.pathfinder.content.build_options import FeatFacts, Needs
from roundkeeper.systems.pathfinder.content.equipment import weapons
from roundkeeper.systems.pathfinder.content.feat_likings import feats_liked_by
from roundkeeper.systems.pathfinder.model.profile import Feat
from roundkeeper.systems.pathfinder.stats.wording import bracketed

_BATTLE_SCHOOLS = ("conjuration", "evocation")
_WHIM = 2.5  # how many places a feat may slip down its list


def fill_picks(plan: Plan, number: int) -> None:
    """Of one level, or with 0 of the race."""
    so_far = structs.replace(plan.build, levels=plan.build.levels[:number])
    picks = so_far.levels[-1].picks if number else so_far.picks
    career, index = Career(so_far, plan.catalog), 0
    while index < len(slots := _slots(career, number)):
        slot = slots[index]
        place = sum(each.pick.name == slot.pick.name for each in slots[:index])
        index += 1
        if slot.chosen and not _lacks_choice(plan, slot):
            continue
        key = next((name for name in picks if name.lower() == slot.pick.name), slot.pick.name)
        values = picks.setdefault(key, [])
        values += [""] * (place + 1 - len(values))
        for values[place] in _feats(plan, career, slot) if slot.pick.feats else _options(plan, career, slot):
            tried = Career(so_far, plan.catalog)
            if _breaches(tried) <= _breaches(career):
                career = tried
                break
        else:
            values[place] = slot.chosen
            if not any(values):
                del picks[key]


def _slots(career: Career, number: int) -> list[Slot]:
    return career.stages[-1].slots if 0 < number == len(career.stages) else [] if number else career.race_slots


def _breaches(career: Career) -> set[str]:
    return {str(fault) for fault in career.faults if fault.kind == "illegal"}


def _lacks_choice(plan: Plan, slot: Slot) -> bool:
    feat = feat_named(slot.chosen)
    facts = plan.catalog.feats.get(feat.name) if slot.pick.feats else None
    return facts is not None and bool(facts.choice) and not feat.choice


def _options(plan: Plan, career: Career, slot: Slot) -> Iterator[str]:
    listed = plan.catalog.options.get(slot.pick.options, {})
    names = [name for name in slot.pick.among or listed if name in listed]
    groups = weapons()[plan.weapon].groups if plan.weapon else ()
    needed = [name for facts in plan.classes for either in facts.needs.features for name in either.split("|")]
    liked = [
        name
        for name in (*needed, *plan.scores, *plan.style.options, plan.weapon, *groups, plan.school)
        if name in names
    ]
    taken, standing = set(picks_made(plan.build)), Standing(career.progress)
    ordered = dict.fromkeys((*liked, *plan.random.sample(names, len(names))))

    def is_held(name: str) -> bool:
        given = (feat_named(text) for boon in listed[name].boons for text in boon.feats)
        return name in taken or any(feat in standing.feats for feat in given)

    def drawbacks(name: str) -> tuple[bool, ...]:
        disarms = any(boon.opposed in (plan.school, *_BATTLE_SCHOOLS) for boon in listed[name].boons)
        return is_held(name) != slot.pick.again, disarms, bool(listed[name].needs.other)

    for name in sorted(ordered, key=drawbacks):
        if not standing.unmet(listed[name].needs):
            yield name


def _needed_feats(plan: Plan, standing: Standing) -> Iterator[str]:
    """Those that a prestige class still asks for."""
    for needs in (facts.needs for facts in plan.classes):
        for either in needs.feats:
            if standing.unmet(Needs(feats=(either,) * needs.feats.count(either))):
                for text in either.split("|"):
                    kind = text.removeprefix("type:")
                    of_kind = [name for name, facts in plan.catalog.feats.items() if kind in facts.types]
                    yield from sorted(of_kind, key=lambda name: name not in plan.style.feats) or [text]


def _choices(plan: Plan, career: Career, facts: FeatFacts) -> list[str]:
    own = {
        "weapon": [plan.weapon],
        "school": [plan.school],
        "skill": [name for name, _ in career.progress.ranks.most_common()],
    }
    return own.get(facts.choice, [""])


def _reserved(plan: Plan, career: Career, taken: set[Feat]) -> set[Feat]:
    """The last few feats of a short list that later levels must choose from."""
    progress, reserved = career.progress, set()
    for source in progress.sources:
        option = plan.catalog.options.get(source.choice, {}).get(source.name)
        picks = [pick for pick in (option.picks if option else ()) if pick.free]
        final = sum(level.class_name.lower() == source.owner for level in plan.build.levels)
        left = {feat_named(text) for pick in picks for text in pick.feats} - taken
        if len(left) <= sum(progress.level_of(source) <= at <= final for pick in picks for at in pick.at):
            reserved |= left
    return reserved


def _feats(plan: Plan, career: Career, slot: Slot) -> Iterator[str]:
    known, standing = plan.catalog.feats, Standing(career.progress)
    taken = {*standing.feats, *map(feat_named, picks_made(plan.build))}
    taken |= set() if slot.pick.free else _reserved(plan, career, taken)
    whims = {name: place + plan.random.uniform(0, _WHIM) for place, name in enumerate(plan.style.feats)}
    liked = [
        *_needed_feats(plan, standing),
        *sorted(whims, key=whims.__getitem__),
        *(each.name for each in feats_liked_by("character")),
    ]
    # What only the GM can judge comes last, and so does a choice that may be of no use to this character.
    rest = sorted(
        plan.random.sample(list(known), len(known)),
        key=lambda name: (
            bool(known[name].needs.other),
            "monster" in known[name].types,
            bool(known[name].choice),
            name.endswith("proficiency"),
        ),
    )
    named = [slot.chosen] if slot.chosen else [*liked, *rest, *slot.pick.feats]
    for is_last_resort, text in product((False, True), named):
        wanted = feat_named(text)
        if (facts := known.get(wanted.name)) is None or facts.choice == "text":
            continue
        choices = _choices(plan, career, facts) + (choices_for(facts) if is_last_resort else [])
        if wanted.choice:
            choices = [each for each in choices if each.startswith(wanted.choice)] or [wanted.choice]
        for feat in (Feat(name=wanted.name, choice=choice) for choice in choices):
            is_met = slot.pick.free or not standing.unmet(facts.needs, feat.choice)
            if is_met and feat not in taken and allows(slot.pick, feat, facts):
                yield bracketed(feat.name, feat.choice)
