"""What a summoned creature may not do. (Core, Spells: Summon Monster)"""

from roundkeeper.systems.pathfinder.content.spells import spell_kinds, spells_with
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table

TRAVELING, CONJURING = "teleport or travel between planes", "conjure another creature"


def forbid_if_summoned(table: Table, creature: Creature, deed: str) -> None:
    if creature.has("summoned"):
        table.breach(f"{creature.name} was summoned, and cannot {deed}.", "summoning")


def check_summoned_caster(table: Table, caster: Creature, spell: str) -> None:
    if (facts := spells_with(table.state.own_magic).get(spell)) is None:
        return
    if facts.subschool == "teleportation" or spell in spell_kinds()["planar"]:
        forbid_if_summoned(table, caster, TRAVELING)
    elif facts.subschool in ("summoning", "calling") and spell not in spell_kinds()["bringing_no_creature"]:
        forbid_if_summoned(table, caster, CONJURING)
    elif facts.material_cost:
        forbid_if_summoned(table, caster, "cast a spell that has a costly component")
