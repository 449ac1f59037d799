"""Where a player's draft goes beyond the rules, so that it takes the GM's word."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from roundkeeper.systems.pathfinder.builder.characters.advancement import xp_for
from roundkeeper.systems.pathfinder.builder.characters.build import Build, Level, Picks, Spells
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.scores import base_scores
from roundkeeper.systems.pathfinder.builder.characters.shop import wares
from roundkeeper.systems.pathfinder.builder.characters.spellbook import Book
from roundkeeper.systems.pathfinder.model.house import SHOPPING
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.play.drafts.terms import starting_level
from roundkeeper.systems.pathfinder.play.filed import in_play, sheet_for
from roundkeeper.systems.pathfinder.play.restocking import restocked
from roundkeeper.systems.pathfinder.play.rewards.experience import experience_of, level_earned, track_of
from roundkeeper.systems.pathfinder.play.rewards.spending import unspent_after, with_its_starting_gold
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.state.ledger import money

_IN_AN_ENCOUNTER = "An encounter is under way."
_COUNTED_APART = ("class: xp", "gear: gold")  # the campaign has the figures for these
_NEEDED_TO_PLAY = ("race: race", "details: name", "details: alignment", "scores: points", "scores: assigning")
_BOW_FOR_STRENGTH = re.compile(r"(?<=bow) \(\+\d{1,2} str\)$")


def level_asked(fight: Fight, creature: Creature, filed: Build, build: Build) -> int:
    """Levels that the file merely plans come only as they are earned."""
    planned, has = len(build.levels), creature.profile.level
    return planned if planned > len(filed.levels) else min(planned, max(has, level_earned(fight, creature)))


def _illegal(character: Character, standing: Iterable[str] = ()) -> Iterator[str]:
    known = set(standing)
    for fault in character.faults:
        if fault.kind == "illegal" and fault.key not in _COUNTED_APART and str(fault) not in known:
            yield str(fault)


def _odd_purchases(before: Character | None, after: Character, shopping: str = "open") -> Iterator[str]:
    """A remark in brackets can change what a thing does, and the shop puts no price on it."""
    had, has = Counter[str](), Counter[str]()
    for counts, character in ((had, before), (has, after)):
        for each, _ in character.outfit.owned if character else ():
            counts[each.name.strip().lower()] += each.count
    listed = {name.lower() for name in wares(after.catalog)}
    for each, ware in after.outfit.owned:
        name = each.name.strip().lower()
        if has[name] <= had[name] or each.found:
            continue
        is_remarked = "(" in _BOW_FOR_STRENGTH.sub("", name) and name not in listed
        if name in after.outfit.unknown or is_remarked or (ware.magic and not ware.cost):
            yield f'The shop has no price for "{name}".'
        elif shopping == "ask" or (shopping == "mundane" and ware.magic):
            yield f"Whether {name} is for sale is the GM's to say."


def _beyond_the_free(book: Book) -> int:
    held = sum(book.caster.spell_list.get(name, 1) > 0 for name in book.known)
    return held - book.caster.book_size if book.caster.casting.book else 0


def _copied_spells(before: Character | None, after: Character) -> Iterator[str]:
    """Spells that were copied earlier do not use up those that a new level gives."""
    had = {book.caster.name: max(0, _beyond_the_free(book)) for book in (before.books if before else ())}
    for book in after.books:
        if (more := _beyond_the_free(book) - had.get(book.caster.name, 0)) > 0:
            yield f"The spellbook holds {more} more than its levels give, and copying needs a source and a fee."


def objections_to_newcomer(fight: Fight, character: Character) -> list[str]:
    outfit, level, start = character.outfit, len(character.build.levels), starting_level(fight)
    found = [_IN_AN_ENCOUNTER] if fight.running else []
    if level != start:
        found.append(f"A new character starts at level {start}, and this one has {level}.")
    if outfit.spent > outfit.gold:
        found.append(f"The gear costs {outfit.spent:,.10g} gp, and there are {outfit.gold:,}.")
    if _age_stage(character):
        found.append("Its age changes its ability scores.")
    found += [fault.message for fault in character.faults if fault.kind == "open" and fault.key in _NEEDED_TO_PLAY]
    found += [*_illegal(character), *_odd_purchases(None, character), *_copied_spells(None, character)]
    return list(dict.fromkeys(found))


def _age_stage(character: Character) -> int:
    return sum((character.build.details.age or 0) >= age for age in character.progress.race.aging)


def _lower(names: Iterable[str]) -> Counter[str]:
    return Counter(name.strip().lower() for name in names if name.strip())


def _picked(picks: Picks) -> Counter[str]:
    return _lower(f"{name}: {value.strip()}" for name, values in picks.items() for value in values if value.strip())


def _ranked(level: Level) -> Counter[str]:
    return _lower(name for name, ranks in level.ranks.items() for _ in range(ranks))


def _keeps(old: Level, new: Level) -> bool:
    """What was left open may still be chosen, as after the GM's `level-up`."""
    is_begun = bool(old.ranks or old.picks)
    return (
        old.class_name.lower() == new.class_name.lower()
        and old.increase in (None, new.increase)
        and (old.favored == new.favored or not is_begun)
        and _picked(old.picks) <= _picked(new.picks)
        and _ranked(old) <= _ranked(new)
    )


def _rewritten(before: Character, after: Character, played: int) -> Iterator[str]:
    old, new = before.build, after.build
    kept = {
        "name": old.called == new.called,
        "race": old.race.lower() == new.race.lower() and _picked(old.picks) <= _picked(new.picks),
        "alignment": old.alignment.upper() in ("", new.alignment.upper()),
        "ability scores": base_scores(old.scores) == base_scores(new.scores)
        and _age_stage(before) == _age_stage(after),
        "favored class": set(before.career.favored) <= set(after.career.favored),
        "languages": _lower(old.languages) <= _lower(new.languages),
    }
    for at, level in enumerate(old.levels[:played]):
        kept[f"level {at + 1}"] = at < len(new.levels) and _keeps(level, new.levels[at])
    chosen = {name.lower(): spells for name, spells in new.spells.items()}
    for name, spells in old.spells.items():
        now = chosen.get(name.lower(), Spells())
        kept[f"{name} spells known"] = _lower(spells.known) <= _lower(now.known)
        kept[f"{name} spells prepared"] = _lower([*spells.prepared, *spells.extra]) <= _lower(
            [*now.prepared, *now.extra]
        )
    if changed := [what for what, is_kept in kept.items() if not is_kept]:
        yield f"It changes what has been played: {', '.join(changed)}."


def _paid_for(profile: Profile) -> Counter[tuple[str, int]]:
    paid = Counter[tuple[str, int]]()
    for each, cost in zip(profile.gear, profile.origin.costs if profile.origin else (), strict=False):
        paid[each.name, cost] += each.count if cost else 0
    return paid


def _money(fight: Fight, creature: Creature, after: Character, level: int) -> Iterator[str]:
    old = creature.profile
    new = with_its_starting_gold(creature, sheet_for(creature, after, in_play(after, level)))
    used_up = restocked(creature, new).used_up
    if sold := [name for (name, _), count in (_paid_for(old) - _paid_for(new)).items() if count > used_up[name]]:
        yield f"It takes back the full price of: {', '.join(sold)}."
    if _paid_for(new) - _paid_for(old):
        left = unspent_after(fight, creature, new, used_up) + fight.ledger.purses.get(creature.id, 0)
        if after.build.npc:
            yield "An NPC's gold is not counted, so its purchases are the GM's."
        elif left < 0:
            yield f"It is {money(-left)} short."


def objections_to_change(fight: Fight, creature: Creature, before: Character, after: Character) -> list[str]:
    """`before` is its file. A fault that this has already is no objection."""
    has, level = creature.profile.level, level_asked(fight, creature, before.build, after.build)
    found = [_IN_AN_ENCOUNTER] if fight.running else []
    if creature.dead:
        found.append("It is dead.")
    if level > max(has, level_earned(fight, creature)):
        needed, xp = xp_for(level, track_of(fight)), experience_of(fight, creature)
        found.append(f"Level {level} takes {needed:,} XP, and it has {xp:,}.")
    found += [
        *_rewritten(before, after, max(has, before.build.played)),
        *_illegal(after, map(str, before.faults)),
        *_odd_purchases(before, after, SHOPPING.value(fight)),
        *_copied_spells(before, after),
        *(_money(fight, creature, after, level) if level else ()),
    ]
    return list(dict.fromkeys(found))
