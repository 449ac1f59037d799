"""A rage or a performance as 0.1.0 stored it, in the shape that its record gives it."""

from typing import TYPE_CHECKING, Any

from roundkeeper.systems.pathfinder.model.steps import Step

if TYPE_CHECKING:
    from roundkeeper.systems.pathfinder.model.effects import Effect

EARLIER_KINDS = frozenset({"rage", "rage power", "performance", "audience"})
_EACH_ROUND = (Step(on="always", special="keep up"),)


def changes_to(effect: "Effect") -> tuple[str, str, dict[str, Any]]:
    """The name and the source of its cause, and its other fields that differ."""
    match effect.kind:
        case "rage":
            each_turn = _EACH_ROUND if effect.each_turn else ()
            return (
                "rage",
                "",
                {"name": "rage", "kind": "kept up", "modifiers": (), "grants": (), "each_turn": each_turn},
            )
        case "rage power" if effect.ends or effect.ends_on:
            return effect.name, "", {"kind": "power"}
        case "rage power":  # its record gives all that it did, but for having been roused
            return "rage", "", {"kind": "power", "modifiers": (), "grants": effect.grants * ("roused" in effect.grants)}
        case "performance":
            name, source = effect.name.removeprefix("performing "), effect.cause.source if effect.cause else ""
            fields = {"name": name, "kind": "kept up", "amount": 1, "each_turn": _EACH_ROUND, "ends_on": ("inaction",)}
            return name, source, fields | {"source": source}
    if effect.name in ("inspire courage", "dirge of doom"):
        return effect.name, effect.source, {"kind": "aura", "grants": ("never-worsens",) * bool(effect.conditions)}
    return effect.name, effect.source, {"kind": "power"}
