"""The builder's page."""

from fastapi import FastAPI
from nicegui import ui

from roundkeeper.folders import characters_folder
from roundkeeper.games.roster import Roster
from roundkeeper.web.assets import link_assets
from roundkeeper.web.desk import Desk
from roundkeeper.web.pathfinder.builder.routes import character_routes


class BuilderPage(ui.element, component="page.js"):
    pass


def add_builder(app: FastAPI, desk: Desk) -> None:
    app.include_router(character_routes(desk, Roster(characters_folder())))

    @ui.page("/characters", title="Characters · Roundkeeper")
    async def builder() -> None:
        link_assets()
        BuilderPage()
