"""Every public route. One that serves only our own pages says `include_in_schema=False` instead."""

from dataclasses import dataclass, field
from typing import Any

from roundkeeper.engine.offers import Begun, Progress
from roundkeeper.engine.rulebook import Entry
from roundkeeper.web.api import CommandRequest, RollRequest
from roundkeeper.web.backup_routes import BackupPreview, Backups, Chosen, Restored
from roundkeeper.web.campaign_routes import ImportedCampaign, Named
from roundkeeper.web.forecasts import ForecastRequest
from roundkeeper.web.openapi import shapes
from roundkeeper.web.pathfinder.builder.editing import Edit
from roundkeeper.web.pathfinder.builder.joining import Joining
from roundkeeper.web.pathfinder.builder.routes import Creation
from roundkeeper.web.pathfinder.creature_routes import Pasted, Restoring, Text
from roundkeeper.web.seats.routes import SeatRequest, SharingRequest

Body = Any  # the type of some JSON, or else a media type


@dataclass(frozen=True)
class Operation:
    name: str  # generated clients call it by this
    summary: str
    gives: Body
    takes: Body = None
    status: int = 200
    others: dict[int, tuple[str, Body]] = field(default_factory=dict)  # by status: when, and with what
    query: dict[str, str] = field(default_factory=dict)  # what a parameter means; any other is internal
    needs_key: bool = True
    needs_body: bool = True


def _missing(what: str) -> dict[int, tuple[str, Body]]:
    return {404: (f"There is no such {what}", shapes.Refusal)}


_POLICY = "replace: each replaces its namesake. beside: the old text of a corrected creature is stored again too"
_STORING = {"store": "False only reads them", "library": "Store them for all campaigns", "policy": _POLICY}
_ONE_CREATURE = _missing("creature") | {409: ("Several have that name: give an id", shapes.Refusal)}
_NONE_READ: dict[int, tuple[str, Body]] = {422: ("Nothing could be read: see `failures`, or `error`", shapes.Done)}
_LEVEL = {"level": "Show the character as it was at this level"}
_NO_CHARACTER = _missing("character") | {403: ("To a seat: it is not one of its own", shapes.Refusal)}

# fmt: off
OPERATIONS: dict[str, dict[str, Operation]] = {
    "Table": {
        "GET /api/health": Operation("health", "Tell that the server is up", shapes.Health, needs_key=False),
        "GET /api/openapi.json": Operation("describe_api", "Give this description", dict[str, Any]),
        "GET /api/state": Operation(
            "get_state", "Give the state as this key may see it, with the open questions", shapes.State,
            query={"after": "For a seat: wait up to 20 s for a view of another version than this"},
        ),
        "POST /api/commands": Operation(
            "run_command", "Run one table command. A repeated request_id acts once",
            shapes.CommandReply, CommandRequest,
            others={
                202: ("It waits on `questions`; send `answer ID VALUE` or `cancel`", shapes.CommandReply),
                422: ("Refused, and nothing changed", shapes.Refusal),
            },
        ),
        "POST /api/steps": Operation(
            "next_step", "Give the next step of an offer, or its finished command. Nothing changes", Progress, Begun
        ),
        "GET /api/commands": Operation("list_commands", "List the present game's commands", list[shapes.Usage]),
        "POST /api/roll": Operation("roll", "Roll dice outside the log", shapes.Rolled, RollRequest),
        "GET /api/rules/{term}": Operation(
            "get_rule", "Look an entry up in the present game's rules", Entry, others=_missing("entry")
        ),
        "POST /api/pictures": Operation(
            "store_picture", "Store a PNG, JPEG, GIF or WebP file for the `backdrop` command", shapes.Picture, "image/*"
        ),
        "GET /api/pictures/{name}": Operation(
            "get_picture", "Give a stored picture", "image/*", others=_missing("picture")
        ),
    },
    "Creatures": {
        "POST /api/import": Operation(
            "import_text", "Read stat blocks, and store them for `add NAME`", shapes.Imported, Pasted, others=_NONE_READ
        ),
        "POST /api/import/file": Operation(
            "import_file", "Read a file of creatures in any format, and store them",
            shapes.Imported, "application/octet-stream",
            others=_NONE_READ, query={"name": "What messages call the file", **_STORING},
        ),
        "POST /api/review": Operation(
            "review_text", "Review one stat block without storing it", shapes.TextReview, Pasted
        ),
        "POST /api/audit": Operation(
            "audit_text", "Work the numbers of stat blocks out again", shapes.Audited, Pasted, others=_NONE_READ
        ),
        "GET /api/creatures": Operation(
            "search_creatures", "Search the campaign, the library and the starter bestiary", shapes.Found,
            query={"text": "Words of a name, type or environment, or such as: cr 1-3", "removed": "Search the removed"},
        ),
        "GET /api/creatures/{name}": Operation(
            "get_creature", "Review a stored creature, by its id or name", shapes.StoredReview, others=_ONE_CREATURE
        ),
        "PUT /api/creatures/{name}": Operation(
            "correct_creature", "Correct or rename a stored creature. It keeps its id and its earlier versions",
            shapes.StoredReview, Text, others=_ONE_CREATURE,
        ),
        "DELETE /api/creatures/{name}": Operation(
            "remove_creature", "Remove a stored creature", shapes.Removal, others=_ONE_CREATURE
        ),
        "POST /api/creatures/{name}/restore": Operation(
            "restore_creature", "Take back a removal or the last change, or go to a version",
            shapes.StoredReview, Restoring, others=_ONE_CREATURE,
        ),
    },
    "Characters": {
        "GET /api/characters": Operation("list_characters", "List the data folder's characters", shapes.Characters),
        "POST /api/characters": Operation("create_character", "Make a character's file", shapes.Character, Creation),
        "GET /api/characters/{name}": Operation(
            "get_character", "Give a character's choices, numbers and faults", shapes.Character,
            others=_NO_CHARACTER, query=_LEVEL,
        ),
        "PUT /api/characters/{name}": Operation(
            "save_character", "Save a character's choices", shapes.Character, Edit,
            others=_NO_CHARACTER | {409: ("The file has changed since that `revision`", shapes.Refusal)}, query=_LEVEL,
        ),
        "DELETE /api/characters/{name}": Operation(
            "remove_character", "Move a character's file aside", shapes.Removed, others=_NO_CHARACTER
        ),
        "GET /api/characters/{name}/file": Operation(
            "get_character_file", "Give a character's TOML file", "text/plain", others=_NO_CHARACTER
        ),
        "GET /api/characters/{name}/sheet.pdf": Operation(
            "get_character_pdf", "Give a character's sheet as a PDF", "application/pdf", others=_NO_CHARACTER
        ),
        "POST /api/characters/{name}/join": Operation(
            "join_character", "Add a character to the table, or update it there", shapes.Joined, Joining,
            others=_NO_CHARACTER, needs_body=False,
        ),
    },
    "Campaigns": {
        "GET /api/campaigns": Operation("list_campaigns", "List the data folder's campaigns", shapes.Campaigns),
        "POST /api/campaigns": Operation("create_campaign", "Make a campaign and open it", shapes.Campaigns, Named),
        "POST /api/campaigns/open": Operation("open_campaign", "Switch to another campaign", shapes.Campaigns, Named),
        "POST /api/campaigns/restore": Operation(
            "restore_campaign", "Make a campaign from one's newest good backup, and open it", shapes.Campaigns, Named
        ),
        "POST /api/campaigns/rename": Operation("rename_campaign", "Rename the open campaign", shapes.Campaigns, Named),
        "GET /api/campaigns/export": Operation("export_campaign", "Give the open campaign as one file", dict[str, Any]),
        "POST /api/campaigns/import": Operation(
            "import_campaign", "Make a campaign from an exported one, and open it", ImportedCampaign, dict[str, Any],
            query={
                "name": "The new campaign's name",
                "file_name": "Without a name it is called after this, with a number if that is taken",
            },
        ),
        "GET /api/campaigns/log": Operation("get_log", "Give the GM's whole log", "text/markdown"),
        "GET /api/campaigns/house-rules": Operation(
            "export_house_rules", "Give the present game's house rules as a file", "application/toml"
        ),
        "POST /api/campaigns/house-rules": Operation(
            "import_house_rules", "Set the house rules of a file", shapes.HouseRulesChanged, "application/toml"
        ),
    },
    "Backups": {
        "GET /api/backups": Operation(
            "list_backups", "List the backups of campaigns, the library, characters and homebrew", Backups
        ),
        "GET /api/backups/preview": Operation(
            "preview_backup", "Say what restoring a backup would do and lose", BackupPreview,
            query={"file": "As the list gives it", "number": "The backup's number"},
        ),
        "POST /api/backups/restore": Operation(
            "restore_backup", "Restore a backup. A campaign is made beside the old one, and opened",
            Restored, Chosen,
        ),
    },
    "Forecast": {
        "POST /api/forecast": Operation(
            "begin_forecast", "Begin a forecast, in place of the last", shapes.Forecast, ForecastRequest, status=202
        ),
        "GET /api/forecast": Operation("get_forecast", "Give the forecast's reports so far", shapes.Forecast),
        "DELETE /api/forecast": Operation("stop_forecast", "Stop the forecast", shapes.Forecast),
        "GET /api/forecast/sweeps": Operation(
            "list_sweeps", "List the sweeps that suit the table", shapes.Sweeps,
            query={"suppose": "A command to run first. It may be given several times"},
        ),
        "GET /api/forecast/fights/{number}": Operation(
            "get_forecast_fight", "Give the log of one of the forecast's fights", shapes.FightLog,
            others=_missing("fight"), query={"value": "Which value of a sweep"},
        ),
    },
    "Seats": {
        "GET /api/seats": Operation("list_seats", "List the players' seats, with their keys", shapes.Seats),
        "POST /api/seats": Operation("deal_seat", "Deal a seat", shapes.Seat, SeatRequest),
        "DELETE /api/seats/{seat_id}": Operation("revoke_seat", "Revoke a seat", shapes.Done, others=_missing("seat")),
        "POST /api/sharing": Operation(
            "share", "Start or stop serving seats on the home network", shapes.Shared, SharingRequest
        ),
    },
}
# fmt: on
