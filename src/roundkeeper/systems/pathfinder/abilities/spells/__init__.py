"""What spells do beyond their steps. Their data names the functions, and the rest only listens."""

from roundkeeper.systems.pathfinder.abilities.spells import (  # noqa: F401
    areas,
    bonds,
    cures,
    dooms,
    flight,
    force_weapons,
    on_weapons,
    planes,
    polymorph,
    repeating,
    wards,
)
