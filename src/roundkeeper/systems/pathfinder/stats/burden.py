"""What armor and a load do to Dexterity, skills, spells and speed."""

from roundkeeper.engine.totals import Part, Total
from roundkeeper.systems.pathfinder.content.equipment import ArmorFacts, is_masterwork
from roundkeeper.systems.pathfinder.stats.blanks import mark
from roundkeeper.systems.pathfinder.stats.gear import Item
from roundkeeper.systems.pathfinder.stats.sheet import Sheet
from roundkeeper.systems.pathfinder.stats.stacking import stack

NO_LIMIT = 99
_LOADS = {"medium load": (3, -3), "heavy load": (1, -6)}  # most Dexterity, and check penalty
_CATEGORIES = ("light", "medium", "heavy")


def worn(sheet: Sheet) -> list[tuple[Item, ArmorFacts]]:
    """In another form its gear has melded into it, and only wild armor counts."""
    gear = [item for item in sheet.gear if sheet.gives_to(item, "stays-in-form")] if sheet.form else sheet.gear
    return [(item, armor) for item in gear if item.guards and (armor := item.armor)]


def _training(sheet: Sheet, item: Item) -> int:
    return sheet.rating("armor-ease") if item.kind == "armor" else 0


def max_dex(sheet: Sheet) -> int:
    """The most Dexterity bonus that reaches AC. A block's own breakdown outranks the armor table."""
    limits = [
        armor.max_dex + _training(sheet, item) + 2 * item.is_of("mithral")
        for item, armor in worn(sheet)
        if armor.max_dex is not None
    ]
    limit = min(limits, default=NO_LIMIT)
    printed = dict(sheet.profile.ac_parts)
    if "armor" in printed and (limits or not worn(sheet.as_printed)):
        shown = printed.get("dex", 0)
        limit = shown if 0 <= shown < sheet.as_printed.modifier("dex") else max(limit, shown)
    return min([limit, *(most for load, (most, _) in _LOADS.items() if sheet.has(load))])


def _hindrance(sheet: Sheet, item: Item, armor: ArmorFacts) -> list[Part]:
    eased = 3 if item.is_of("mithral") else 2 if item.is_of("darkwood") else int(is_masterwork(item.name))
    penalty = min(0, armor.check_penalty + eased + _training(sheet, item))
    return [Part(item.name, penalty * 2 if item.broken else penalty)] if penalty else []


def shield_penalty(sheet: Sheet) -> list[Part]:
    return [part for item, armor in worn(sheet) if item.kind == "shield" for part in _hindrance(sheet, item, armor)]


def check_penalty(sheet: Sheet) -> list[Part]:
    """Of armor and shield, or of the load, whichever is worse."""
    parts = [part for item, armor in worn(sheet) for part in _hindrance(sheet, item, armor)]
    loads = [[Part(load, penalty)] for load, (_, penalty) in _LOADS.items() if sheet.has(load)]
    return min([parts, *loads], key=lambda each: Total.of(each).value)


def spell_failure(sheet: Sheet) -> int:
    return sum(max(0, armor.spell_failure - 10 * item.is_of("mithral")) for item, armor in worn(sheet))


def burden(sheet: Sheet) -> str:
    """ "light", "medium" or "heavy": the worse of armor and load."""
    ranks = [
        _CATEGORIES.index(armor.category) - item.is_of("mithral") for item, armor in worn(sheet) if item.kind == "armor"
    ]
    ranks += [rank for rank, name in enumerate(_CATEGORIES) if sheet.has(f"{name} load")]
    return _CATEGORIES[max([0, *ranks])]


def slowed(sheet: Sheet) -> bool:
    """Whether armor or load takes from its speed."""
    training = max((_training(sheet, item) for item, _ in worn(sheet)), default=0)
    laden = any(map(sheet.has, _LOADS))
    return (laden or _CATEGORIES.index(burden(sheet)) > training) and not sheet.has("never-slowed")


def _speed_changes(sheet: Sheet, mode: str, usual: int) -> list[Part]:
    capped = {effect.origin for effect in sheet.effects if "double-speed-at-most" in effect.grants}
    bonuses = sheet.bonuses("speed", tags=frozenset({mode}))
    return stack(each._replace(value=min(each.value, usual)) if each.origin in capped else each for each in bonuses)


def speed(sheet: Sheet, mode: str = "land") -> Total:
    return sheet.remember(("speed", mode), lambda: _speed(sheet, mode))


def _speed(sheet: Sheet, mode: str) -> Total:
    printed = ((sheet.form or sheet.profile).speed or 0) if mode == "land" else sheet.rating(f"speed:{mode}")
    if not printed:
        return Total.flat(f"no {mode} speed", 0)
    held = [] if sheet.form else _speed_changes(sheet.as_printed, mode, printed)  # the printed speed has these
    total = Total.of([Part(f"{mode} speed", printed - Total.of(held).value), *_speed_changes(sheet, mode, printed)])
    is_printed = not sheet.form and (mode == "land" or printed == sheet.as_printed.rating(f"speed:{mode}"))
    if slowed(sheet) and not (is_printed and slowed(sheet.as_printed)):
        total = total.plus("armor or load", -(total.value // 15 * 5))
    halvings: list[str] = [name for name in ("disabled", "entangled", "exhausted") if name in sheet.conditions]
    halvings += [effect.name for effect in sheet.effects if "half-speed" in effect.grants]
    for name in dict.fromkeys(halvings):
        total = total.plus(f"halved: {name}", total.value // 10 * 5 - total.value)
    if sheet.has("staggering load"):  # a turn buys one square
        total = total.plus("overloaded", -total.value)
    blank = mark(sheet.profile, "speed") if mode == "land" and not sheet.form else []
    return total.plus("never below 0", max(0, -total.value)) + Total.of(blank)
