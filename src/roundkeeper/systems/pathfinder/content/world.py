"""Hazards, materials and common objects."""

from functools import cache
from typing import Literal

from roundkeeper.systems.pathfinder.content.loading import load
from roundkeeper.systems.pathfinder.content.vocabulary import check_steps
from roundkeeper.systems.pathfinder.model.profile import Size
from roundkeeper.systems.pathfinder.model.spell_facts import Facts
from roundkeeper.systems.pathfinder.model.steps import Save, Step


class Hazard(Facts, frozen=True, kw_only=True):
    every: str = ""  # how long one exposure is
    save: Save | None = None
    dc: int = 0
    on_save: Literal["negates", "half"] = "negates"
    rises: bool = False  # the DC is 1 higher for each earlier save since the last rest
    armor_penalty: int = 0
    against: tuple[str, ...] = ()
    does: tuple[Step, ...]


class Material(Facts, frozen=True, kw_only=True):
    hardness: int
    hp_per_inch: int


class CommonObject(Facts, frozen=True, kw_only=True):
    hardness: int
    hp: int
    break_dc: int
    size: Size


@cache
def hazards() -> dict[str, Hazard]:
    return load("hazards", Hazard, lambda hazard: check_steps(hazard.does))


@cache
def materials() -> dict[str, Material]:
    return load("materials", Material)


@cache
def common_objects() -> dict[str, CommonObject]:
    return load("objects", CommonObject)
