"""A trap's figures. docs/traps.md describes each key. (Core, Environment: Traps)"""

from typing import Annotated, Literal

from msgspec import Meta

from roundkeeper.systems.pathfinder.model.spell_facts import Area, Facts
from roundkeeper.systems.pathfinder.model.steps import Formula, Save, Step

Figure = Annotated[int, Meta(ge=0, le=999)]
Reset = Literal["none", "repair", "manual", "automatic"]
Trigger = Literal["location", "touch", "proximity", "sound", "visual", "timed"]


class TrapAttack(Facts, frozen=True, kw_only=True):
    bonus: Annotated[int, Meta(ge=-99, le=99)]
    ranged: bool = False
    touch: bool = False
    damage: Formula = ""
    kind: tuple[str, ...] = ()
    threat: Annotated[int, Meta(ge=2, le=20)] = 20
    multiplier: Annotated[int, Meta(ge=2, le=6)] = 2
    count: Formula = 1  # against each target
    on_saves: int = 0  # with this, the trap's steps come hit or miss, and a hit changes the save by so much


class Summons(Facts, frozen=True, kw_only=True):
    creature: str
    count: Formula = 1


class TrapFacts(Facts, frozen=True, kw_only=True):
    summary: str = ""
    cr: str | int = 1
    perception: Figure = 20
    disable: Figure = 20
    magic: bool = False
    trigger: Trigger = "location"
    reset: Reset = "none"
    delay: Figure = 0  # rounds
    rounds: Formula = 1  # in each of which it strikes
    area: Area | None = None  # a cube is a room or a floor, from the trap's square
    targets: Figure = 0  # the most; 0 for one, or for all in its area

    attack: TrapAttack | None = None  # a pit's is that of its spikes
    pit: Figure = 0  # feet
    poison: str = ""
    save: Save | None = None
    dc: Figure = 0
    on_save: Literal["negates", "half", "partial"] = "negates"
    against: tuple[str, ...] = ()
    does: tuple[Step, ...] = ()
    blasts: tuple[Step, ...] = ()  # each has its own save for half, and resistance meets their sum once
    summons: tuple[Summons, ...] = ()  # the GM picks one

    spell: str = ""  # it fills in the steps, the save and the area
    level: Figure = 0
    caster_level: Figure = 0
    metamagic: tuple[Literal["empowered", "maximized", "extended"], ...] = ()
    resistible: bool = False
    lasts: str = ""  # of what its steps leave
