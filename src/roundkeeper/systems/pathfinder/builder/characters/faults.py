"""What is wrong with a character, or still to be chosen."""

from typing import Literal

from msgspec import Struct

Step = Literal["scores", "race", "class", "skills", "feats", "spells", "gear", "details"]
Kind = Literal["illegal", "open", "note"]  # "open": still to be chosen


class Leftover(Struct, frozen=True):
    """The choice behind a fault, where no control of the builder's may show it."""

    kind: Literal["pick", "skill", "favored", "spell", "prepared spell", "extra spell"]
    holder: str = ""  # the pick's name, or the caster's class
    value: str = ""  # of spells, nothing stands for all
    is_stranded: bool = False  # nothing asks for it any longer, so it goes with the choice that did


class Fault(Struct, frozen=True):
    step: Step
    level: int  # 0 where it belongs to no level
    subject: str
    message: str
    kind: Kind = "illegal"
    unknown: bool = False  # a race, class, feat or option that the catalog lacks, so the numbers lack it too
    leftover: Leftover | None = None

    @property
    def key(self) -> str:
        """What the GM lists under `waived`."""
        return f"level {self.level}: {self.subject}" if self.level else f"{self.step}: {self.subject}"

    def __str__(self) -> str:
        return f"Level {self.level}: {self.message}" if self.level else self.message
