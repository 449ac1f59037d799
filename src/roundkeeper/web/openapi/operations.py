"""Every public route. One that serves only our own pages says `include_in_schema=False` instead."""

from dataclasses import dataclass, field
from typing import Any

from roundkeeper.campaign.replies import CommandReply, State
from roundkeeper.engine.offers import Begun, Progress
from roundkeeper.engine.rulebook import Entry
from roundkeeper.web.api import CommandRequest, Health, Picture, Rolled, RollRequest, Usage
from roundkeeper.web.backup_routes import BackupPreview, Backups, Chosen, Restored
from roundkeeper.web.campaign_routes import Campaigns, HouseRulesChanged, ImportedCampaign, Named
from roundkeeper.web.forecasts import FightLog, Forecast, ForecastRequest, Sweeps
from roundkeeper.web.openapi.seat_views import SEAT_REPLIES, SEAT_VIEWS
from roundkeeper.web.pathfinder.builder.editing import Edit
from roundkeeper.web.pathfinder.builder.joining import Joining
from roundkeeper.web.pathfinder.builder.replies import Character, Characters, Joined, Removed
from roundkeeper.web.pathfinder.builder.routes import Creation
from roundkeeper.web.pathfinder.creature_replies import Audited, Found, Imported, Removal, StoredReview, TextReview
from roundkeeper.web.pathfinder.creature_routes import CueCorrection, Pasted, Restoring, Text
from roundkeeper.web.replies import Done, Refusal
from roundkeeper.web.seats.routes import Seat, SeatRequest, Seats, Shared, SharingRequest

Body = Any  # the type of some JSON, a tuple of several that it may have, or else a media type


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
    return {404: (f"There is no such {what}", Refusal)}


_POLICY = "replace: each replaces its namesake. beside: the old text of a corrected creature is stored again too"
_STORING = {"store": "False only reads them", "library": "Store them for all campaigns", "policy": _POLICY}
_ONE_CREATURE = _missing("creature") | {409: ("Several have that name: give an id", Refusal)}
_NONE_READ: dict[int, tuple[str, Body]] = {422: ("Nothing could be read: see `failures`, or `error`", Done)}
_LEVEL = {"level": "Show the character as it was at this level"}
_REPLIES = (CommandReply, *SEAT_REPLIES)
_NO_CHARACTER = _missing("character") | {403: ("To a seat: it is not one of its own", Refusal)}

# fmt: off
OPERATIONS: dict[str, dict[str, Operation]] = {
    "Table": {
        "GET /api/health": Operation("health", "Tell that the server is up", Health, needs_key=False),
        "GET /api/openapi.json": Operation("describe_api", "Give this description", dict[str, Any]),
        "GET /api/state": Operation(
            "get_state", "Give the state as this key may see it, with the open questions", (State, *SEAT_VIEWS),
            query={"after": "For a seat: wait up to 20 s for a view of another version than this"},
        ),
        "POST /api/commands": Operation(
            "run_command", "Run one table command. A repeated request_id acts once",
            _REPLIES, CommandRequest,
            others={
                202: ("It waits on `questions`; send `answer ID VALUE` or `cancel`", _REPLIES),
                422: ("Refused, and nothing changed", Refusal),
            },
        ),
        "POST /api/steps": Operation(
            "next_step", "Give the next step of an offer, or its finished command. Nothing changes", Progress, Begun
        ),
        "GET /api/commands": Operation("list_commands", "List the present game's commands", list[Usage]),
        "POST /api/roll": Operation("roll", "Roll dice outside the log", Rolled, RollRequest),
        "GET /api/rules/{term}": Operation(
            "get_rule", "Look an entry up in the present game's rules", Entry, others=_missing("entry")
        ),
        "POST /api/pictures": Operation(
            "store_picture", "Store a PNG, JPEG, GIF or WebP file for the `backdrop` command", Picture, "image/*"
        ),
        "GET /api/pictures/{name}": Operation(
            "get_picture", "Give a stored picture", "image/*", others=_missing("picture")
        ),
    },
    "Creatures": {
        "POST /api/import": Operation(
            "import_text", "Read stat blocks, and store them for `add NAME`", Imported, Pasted, others=_NONE_READ
        ),
        "POST /api/import/file": Operation(
            "import_file", "Read a file of creatures in any format, and store them",
            Imported, "application/octet-stream",
            others=_NONE_READ, query={"name": "What messages call the file", **_STORING},
        ),
        "POST /api/review": Operation(
            "review_text", "Review one stat block without storing it", TextReview, Pasted
        ),
        "POST /api/audit": Operation(
            "audit_text", "Work the numbers of stat blocks out again", Audited, Pasted, others=_NONE_READ
        ),
        "GET /api/creatures": Operation(
            "search_creatures", "Search the campaign, the library and the starter bestiary", Found,
            query={"text": "Words of a name, type or environment, or such as: cr 1-3", "removed": "Search the removed"},
        ),
        "GET /api/creatures/{name}": Operation(
            "get_creature", "Review a stored creature, by its id or name", StoredReview, others=_ONE_CREATURE
        ),
        "POST /api/creatures/{name}/cues": Operation(
            "correct_cue", "Correct how one of a stored creature's paragraphs was read",
            StoredReview, CueCorrection, others=_ONE_CREATURE,
        ),
        "PUT /api/creatures/{name}": Operation(
            "correct_creature", "Correct or rename a stored creature. It keeps its id and its earlier versions",
            StoredReview, Text, others=_ONE_CREATURE,
        ),
        "DELETE /api/creatures/{name}": Operation(
            "remove_creature", "Remove a stored creature", Removal, others=_ONE_CREATURE
        ),
        "POST /api/creatures/{name}/restore": Operation(
            "restore_creature", "Take back a removal or the last change, or go to a version",
            StoredReview, Restoring, others=_ONE_CREATURE,
        ),
    },
    "Characters": {
        "GET /api/characters": Operation("list_characters", "List the data folder's characters", Characters),
        "POST /api/characters": Operation("create_character", "Make a character's file", Character, Creation),
        "GET /api/characters/{name}": Operation(
            "get_character", "Give a character's choices, numbers and faults", Character,
            others=_NO_CHARACTER, query=_LEVEL,
        ),
        "PUT /api/characters/{name}": Operation(
            "save_character", "Save a character's choices", Character, Edit,
            others=_NO_CHARACTER | {409: ("The file has changed since that `revision`", Refusal)}, query=_LEVEL,
        ),
        "DELETE /api/characters/{name}": Operation(
            "remove_character", "Move a character's file aside", Removed, others=_NO_CHARACTER
        ),
        "GET /api/characters/{name}/file": Operation(
            "get_character_file", "Give a character's TOML file", "text/plain", others=_NO_CHARACTER
        ),
        "GET /api/characters/{name}/sheet.pdf": Operation(
            "get_character_pdf", "Give a character's sheet as a PDF", "application/pdf", others=_NO_CHARACTER
        ),
        "POST /api/characters/{name}/join": Operation(
            "join_character", "Add a character to the table, or update it there", Joined, Joining,
            others=_NO_CHARACTER, needs_body=False,
        ),
    },
    "Campaigns": {
        "GET /api/campaigns": Operation("list_campaigns", "List the data folder's campaigns", Campaigns),
        "POST /api/campaigns": Operation("create_campaign", "Make a campaign and open it", Campaigns, Named),
        "POST /api/campaigns/open": Operation("open_campaign", "Switch to another campaign", Campaigns, Named),
        "POST /api/campaigns/restore": Operation(
            "restore_campaign", "Make a campaign from one's newest good backup, and open it", Campaigns, Named
        ),
        "POST /api/campaigns/rename": Operation("rename_campaign", "Rename the open campaign", Campaigns, Named),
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
            "import_house_rules", "Set the house rules of a file", HouseRulesChanged, "application/toml"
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
            "begin_forecast", "Begin a forecast, in place of the last", Forecast, ForecastRequest, status=202
        ),
        "GET /api/forecast": Operation("get_forecast", "Give the forecast's reports so far", Forecast),
        "DELETE /api/forecast": Operation("stop_forecast", "Stop the forecast", Forecast),
        "GET /api/forecast/sweeps": Operation(
            "list_sweeps", "List the sweeps that suit the table", Sweeps,
            query={"suppose": "A command to run first. It may be given several times"},
        ),
        "GET /api/forecast/fights/{number}": Operation(
            "get_forecast_fight", "Give the log of one of the forecast's fights", FightLog,
            others=_missing("fight"), query={"value": "Which value of a sweep"},
        ),
    },
    "Seats": {
        "GET /api/seats": Operation("list_seats", "List the players' seats, with their keys", Seats),
        "POST /api/seats": Operation("deal_seat", "Deal a seat", Seat, SeatRequest),
        "DELETE /api/seats/{seat_id}": Operation("revoke_seat", "Revoke a seat", Done, others=_missing("seat")),
        "POST /api/sharing": Operation(
            "share", "Start or stop serving seats on the home network", Shared, SharingRequest
        ),
    },
}
# fmt: on
