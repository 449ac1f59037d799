"""Taking a character from the builder to the table."""

from typing import Annotated

import msgspec

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.systems.pathfinder.builder.characters.advancement import HIGHEST_LEVEL
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.web.desk import Desk


class Joining(msgspec.Struct, forbid_unknown_fields=True):
    """`as` is the id of the creature that it is, or a free one. `level` takes levels that the table has not given."""

    who: str = msgspec.field(default="", name="as")
    level: Annotated[int, msgspec.Meta(ge=1, le=HIGHEST_LEVEL)] | None = None


def bring_to_table(desk: Desk, character: str, asked: Joining) -> list[str]:
    """With its companions. One that is there already is updated instead. Gives the commands that did it."""
    desk.catch_up()
    if not isinstance(desk.campaign.state, Fight):
        raise Refused("The table is playing another game. Switch it to Pathfinder first.")
    words = ["join", quoted(character)]
    words += ["as", quoted(asked.who)] if asked.who else []
    words += ["level", str(asked.level)] if asked.level else []
    if not (reply := desk.run(command := " ".join(words))).ok:
        raise Refused(reply.error or command)
    return [command]
