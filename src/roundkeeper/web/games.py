"""The pages of each game, by the name of its system."""

from typing import Any

from roundkeeper.web.cypher.pages import CYPHER_PAGES
from roundkeeper.web.pages import Pages
from roundkeeper.web.pathfinder.pages import PATHFINDER_PAGES
from roundkeeper.web.roll_under.pages import ROLL_UNDER_PAGES

PAGES: dict[str, Pages[Any]] = {
    "pathfinder": PATHFINDER_PAGES,
    "cypher": CYPHER_PAGES,
    "roll-under": ROLL_UNDER_PAGES,
}
