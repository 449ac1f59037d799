"""The pages of each game, by the name of its system."""

from typing import Any

from roundkeeper.web.pages import Pages
from roundkeeper.web.pathfinder.pages import PATHFINDER_PAGES

PAGES: dict[str, Pages[Any]] = {
    "pathfinder": PATHFINDER_PAGES,
}
