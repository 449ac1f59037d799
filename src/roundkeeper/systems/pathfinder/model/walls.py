"""The walls that spells raise: each kind as data, and one that stands on the map."""

from typing import Literal

from roundkeeper.systems.pathfinder.model.edges import Edge
from roundkeeper.systems.pathfinder.model.geometry import Square
from roundkeeper.systems.pathfinder.model.spell_facts import Facts
from roundkeeper.systems.pathfinder.model.steps import Formula, Save, Step

# "effects" are spells, areas and all attacks. "aim" is hindered, as by cover. "spirits" are the incorporeal.
Stopped = Literal["bodies", "spirits", "effects", "blows", "aim", "sight", "missiles", "gases", "small fliers"]
Look = Literal["solid", "force", "ice", "fire", "thorns", "wind", "blades", "colors"]
UNSEEN: tuple[Look, ...] = ("force", "wind")
THIN_WALL, DOOR, OPEN_DOOR = "wall", "door", "open door"  # what the GM draws


class Band(Facts, frozen=True, kw_only=True):
    feet: int
    does: tuple[Step, ...]


class Layer(Facts, frozen=True, kw_only=True):
    """It meets whoever passes, with a save of its own, until its spell takes it away."""

    name: str
    undone_by: tuple[str, ...]
    save: Save | None = None
    against: tuple[str, ...] = ()
    does: tuple[Step, ...] = ()


class WallFacts(Facts, frozen=True, kw_only=True):
    """docs/walls.md describes each key."""

    choice: str = ""
    look: Look = "solid"
    stops: tuple[Stopped, ...] = ()
    high: Formula = 0
    face: Formula = 0  # in square feet, where it is higher for being shorter
    cage: int = 0  # the side of the cube that it closes in
    needs_room: bool = False
    foiled: bool = False

    crossing: tuple[Step, ...] = ()
    layers: tuple[Layer, ...] = ()
    forced_at: int = 0
    spares: tuple[str, ...] = ()
    clear_to_maker: bool = False
    beyond: tuple[Band, ...] = ()
    glare: Band | None = None

    hp: Formula = 0
    hardness: int = 0
    break_dc: Formula = 0
    section: int = 0  # feet that are breached at once; 0 for the whole wall
    weak_to: str = ""
    quenched: bool = False
    breach: tuple[Step, ...] = ()
    undone_by: tuple[str, ...] = ()
    dispellable: bool = True

    @property
    def steps(self) -> tuple[Step, ...]:
        parts: list[Band | Layer] = [*self.beyond, *self.layers, *([self.glare] if self.glare else [])]
        return (*self.crossing, *self.breach, *(step for part in parts for step in part.does))


class Wall(Facts, frozen=True, kw_only=True, cache_hash=True):
    """Campaigns store these."""

    facts: WallFacts
    edges: tuple[Edge, ...] = ()  # from one end to the other, with those that are breached
    high: int = 0
    floor: tuple[Square, ...] = ()  # of a cage
    bands: tuple[tuple[Square, ...], ...] = ()  # the squares of each that `facts.beyond` lists
    damage: tuple[tuple[int, int], ...] = ()  # by section
    breached: tuple[Edge, ...] = ()
    peeled: int = 0  # layers

    @property
    def standing(self) -> list[Edge]:
        return [edge for edge in self.edges if edge not in self.breached]

    @property
    def harms(self) -> bool:
        return bool(self.facts.crossing or self.facts.layers)

    def section_of(self, edge: Edge) -> int:
        return 5 * self.edges.index(edge) // self.facts.section if self.facts.section else 0
