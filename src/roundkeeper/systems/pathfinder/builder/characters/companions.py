"""Animal companions and familiars. (Core, Classes: Animal Companions; Familiars)"""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice

from msgspec import structs

from roundkeeper.systems.pathfinder.builder.characters.animals import CLASS_SKILLS, Animal, grown, profile_of
from roundkeeper.systems.pathfinder.builder.characters.progress import Progress, Source
from roundkeeper.systems.pathfinder.content.build_options import Boon, ClassFacts, Form
from roundkeeper.systems.pathfinder.content.feat_likings import feats_liked_by
from roundkeeper.systems.pathfinder.model.profile import Feat, Origin, Profile
from roundkeeper.systems.pathfinder.model.steps import SAVES, Modifier, Score

COMPANION, FAMILIAR = "animal companion", "familiar"
_HIT_DICE = (2, 3, 3, 4, 5, 6, 6, 7, 8, 9, 9, 10, 11, 12, 12, 13, 14, 15, 15, 16)
_INCREASES = (4, 9, 14, 20)
_MULTIATTACK_LEVEL = 9
_ANIMAL = ClassFacts(die=8, bab="three-quarters", good_saves=("fort", "ref"), ranks=1, class_skills=CLASS_SKILLS)
_FAMILIAR_SAVES = {"fort": 2, "ref": 2, "will": 0}


def _kinds(progress: Progress, role: str) -> Iterator[tuple[str, tuple[Form, ...], int]]:
    """Each animal with its effective level. Levels add up for one animal, and stay apart for different ones."""
    picked = [source for source in progress.sources if source.choice == role]
    for kind in dict.fromkeys(source.name for source in picked):
        others = {each.owner for each in picked if each.name != kind} - {
            each.owner for each in picked if each.name == kind
        }
        own = structs.replace(progress, sources=[each for each in progress.sources if each.owner not in others])
        if forms := progress.catalog.options[role][kind].forms:
            yield kind, forms, min(len(_HIT_DICE), max(1, own.amount_of(role)))


def companions_of(progress: Progress, master: Profile) -> list[Profile]:
    return [
        structs.replace(make(progress, master, kind, forms, level), origin=_origin(master, role, kind))
        for role, make in ((COMPANION, _companion), (FAMILIAR, _familiar))
        for kind, forms, level in _kinds(progress, role)
    ]


def _origin(master: Profile, role: str, kind: str) -> Origin | None:
    if (own := master.origin) is None:
        return None
    formerly = own.formerly and f"{own.formerly}'s {kind}"
    return Origin(id=own.id, place=own.place, formerly=formerly, companion=f"{role}: {kind}", npc=own.npc)


def _taught(master: Progress, role: str, level: int) -> list[Boon]:
    """What every such animal gains, and what its master's own boons pass on to it."""
    common = master.catalog.options.get("bond", {}).get(role)
    passed_on = [each for boon, source in master.gifts() if boon.name == role for each in boon.passes_on]
    boons = sorted([*(common.boons if common else ()), *passed_on], key=lambda boon: boon.level)
    return [structs.replace(boon, level=1, amount=level) for boon in boons if boon.level <= level]


def _wishes(animal: Animal, bab: int) -> Iterator[Feat]:
    """The feats that suit it, the best first, each only if it qualifies."""
    scores, is_nimble = animal.scores, animal.modifier("dex") > animal.modifier("str")
    main = max(animal.attacks, key=lambda attack: attack.count, default=None)
    for each in feats_liked_by("companion"):
        is_able = bab >= each.bab and all(scores[name] >= least for name, least in each.scores.items())
        if is_able and each.nimble in (None, is_nimble) and (main or not each.for_attack):
            yield Feat(name=each.name, choice=main.name if main and each.for_attack else "")


def _companion(master: Progress, owner: Profile, kind: str, forms: tuple[Form, ...], level: int) -> Profile:
    animal, hit_dice = grown(kind, forms, level), _HIT_DICE[level - 1]
    animal.natural_armor += 2 * (level // 3)
    animal.scores["str"] += level // 3
    animal.scores["dex"] += level // 3
    physical: tuple[Score, ...] = ("str", "con", "dex")
    for _ in range(sum(level >= at for at in _INCREASES)):
        animal.scores[next((each for each in physical if animal.scores[each] % 2), "str")] += 1
    animal.boons += _taught(master, COMPANION, level)
    has_many = sum(attack.count for attack in animal.attacks if not attack.alone) >= 3

    progress = Progress(catalog=master.catalog, classes={"animal": _ANIMAL}, levels=Counter(animal=hit_dice))
    progress.ranks.update(islice(cycle(animal.skills or ("perception",)), hit_dice))
    for feat in islice(_wishes(animal, progress.bab), (hit_dice + 1) // 2):
        progress.add_feat(feat)
    if level >= _MULTIATTACK_LEVEL and has_many:
        for liking in feats_liked_by("companion with three attacks"):
            progress.add_feat(Feat(name=liking.name))
    profile = profile_of(animal, progress, owner, "animal", hit_dice * (_ANIMAL.die + 1) // 2)
    return _with_second_blow(profile) if level >= _MULTIATTACK_LEVEL and not has_many else profile


def _with_second_blow(profile: Profile) -> Profile:
    """In place of Multiattack: one more blow of one natural weapon, at -5."""
    routines = []
    for first, *rest in profile.melee:
        (bonus,) = first.bonuses
        if first.count == 1:
            routines.append((structs.replace(first, bonuses=(bonus, bonus - 5)), *rest))
        else:
            routines.append((first, structs.replace(first, count=1, bonuses=(bonus - 5,)), *rest))
    return structs.replace(profile, melee=tuple(routines))


def _familiar(master: Progress, owner: Profile, kind: str, forms: tuple[Form, ...], level: int) -> Profile:
    """It has its master's levels for its base attack, saves and Hit Dice, but none of their features."""
    animal = grown(kind, forms, level)
    animal.natural_armor += (level + 1) // 2
    animal.scores["int"] = 5 + (level + 1) // 2
    animal.boons += _taught(master, FAMILIAR, level)
    progress = Progress(
        catalog=master.catalog,
        classes={
            name: structs.replace(facts, class_skills=CLASS_SKILLS, casting=None)
            for name, facts in master.classes.items()
        },
        levels=master.levels,
        ranks=master.ranks | Counter(animal.skills),
    )
    saves = tuple(Modifier(to=save, value=max(0, _FAMILIAR_SAVES[save] - master.base_save(save))) for save in SAVES)
    progress.add_source(Source("own saves", (Boon(name="own base save", section="unlisted", modifiers=saves),)))
    profile = profile_of(animal, progress, owner, "magical beast", 0)
    return structs.replace(profile, hp=max(1, owner.hp // 2), hit_dice="")
