"""What the routes answer. These only describe, and the tests hold real answers against them."""

from typing import Any, Literal

from msgspec import Struct

from roundkeeper.forecast.report import Report


class Done(Struct):
    ok: bool


class Refusal(Struct):
    ok: bool
    error: str
    can_restore: bool = False  # a campaign that cannot be opened has a good backup


class Health(Done):
    version: str


class Question(Struct):
    """A choice has `options`, and a roll has `dice` and `bonus`. Send the command `answer ID VALUE`.

    One with `usual` asks for a figure from a character's sheet: one of those numbers, or any other.
    """

    id: str
    who: str
    text: str
    options: list[str] = []
    dice: str = ""
    bonus: int = 0
    usual: list[int] = []


class State(Struct):
    """A creature's keys are its game's. A seat sees only its share, with a `version` to wait on."""

    round: int | None
    turn: str | None
    order: list[str]
    creatures: dict[str, dict[str, Any]]
    away: list[dict[str, str]] = []  # in Cypher and the roll-under game, the characters that can `rejoin`
    questions: list[Question] = []
    version: str = ""


class CommandReply(Done):
    line: int
    error: str | None
    result: dict[str, Any]
    log: list[str]
    state: State
    questions: list[Question] = []


class Usage(Struct):
    usage: str
    group: str
    summary: str


class Rolled(Done):
    total: int
    faces: list[int]


class Picture(Done):
    picture: str


class ArmorClass(Struct):
    normal: int
    touch: int
    flat_footed: int


class Saves(Struct):
    fort: int
    ref: int
    will: int


class Attack(Struct):
    name: str
    count: int
    bonuses: list[int]
    damage: str
    threat: int
    multiplier: int


class Reduction(Struct):
    amount: int
    bypass: str


class Creature(Struct):
    """As printed. `melee` and `ranged` list alternatives, and each of those the attacks made together."""

    version: int
    name: str
    cr: str | None
    size: str
    type: str
    hp: int
    init: int
    ac: ArmorClass
    saves: Saves
    abilities: dict[str, int | None]
    bab: int
    cmb: int | None
    cmd: int | None
    speed: int | None
    space: float
    reach: int
    sr: int | None
    melee: list[list[Attack]]
    ranged: list[list[Attack]]
    dr: list[Reduction]
    resist: dict[str, int]
    skills: dict[str, int]
    problems: list[str]


class Opponent(Struct):
    """For Cypher. `command` adds it to the table."""

    name: str
    level: int
    health: int
    damage: int
    armor: int
    command: str


class Card(Struct):
    """`id` names exactly this creature, in a route or in a command. `figures` is filled where it has a namesake."""

    name: str
    cr: str
    kind: str
    environment: str
    source: Literal["campaign", "library", "starter"]
    id: str
    origin: str
    figures: str
    removed: bool


class Taken(Card):
    """The stored creature that stands for one that was read. `corrected`: it was changed since, and stays so."""

    outcome: Literal["stored", "replaced", "already there", "corrected"]
    namesakes: list[Card]


class Imported(Done):
    """`stored` has an entry for each of `creatures`. If nothing was to be stored, it says what storing would do."""

    creatures: list[Creature]
    stored: list[Taken]
    opponents: list[Opponent]
    failures: list[str]


class Difference(Struct):
    label: str
    printed: int
    computed: int
    parts: str


class Audit(Struct):
    name: str
    differences: list[Difference]
    notes: list[str]


class Audited(Done):
    audits: list[Audit]
    failures: list[str]


class Ability(Struct):
    name: str
    kind: str
    status: str
    detail: str


class Review(Done):
    creature: Creature
    text: str
    statblock: str
    toml: str
    abilities: list[Ability]
    audit: Audit


class TextReview(Review):
    """`count` is how many creatures the text holds."""

    count: int


class Version(Struct):
    version: int
    name: str
    cr: str
    figures: str
    origin: str


class StoredReview(Review):
    """A template's creature is stored nowhere, and has no card or versions."""

    card: Card | None = None
    version: int = 1
    versions: list[Version] = []


class Removal(Done):
    card: Card


class Found(Struct):
    """`count` includes those that are left off a long list."""

    count: int
    creatures: list[Card]


class Forecast(Done):
    running: bool
    wanted: int
    reports: list[Report]
    error: str | None
    scenes: dict[str, str]


class Sweep(Struct):
    varied: str
    sweep: str
    values: list[str]


class Sweeps(Done):
    sweeps: list[Sweep]


class Line(Struct):
    text: str
    tone: str


class FightLog(Done):
    lines: list[Line]


class Campaigns(Done):
    open: str
    campaigns: list[str]


class HouseRulesChanged(Done):
    changed: dict[str, str]


class Listed(Struct):
    """A file that cannot be read has an `error`."""

    id: str
    name: str
    summary: str = ""
    identity: str = ""  # the `id` in its file, which stays when the file takes another name
    error: str = ""


class Characters(Struct):
    characters: list[Listed]
    folder: str
    classes: list[str]
    homebrew_faults: list[str]


class Fault(Struct):
    key: str
    kind: Literal["illegal", "open", "note"]
    level: int
    message: str
    waived: bool
    removable: bool


class Character(Done):
    """`build` has the keys of a character's file."""

    id: str
    revision: str
    build: dict[str, Any]
    creature: Creature
    faults: list[Fault]


class Removed(Done):
    moved_to: str


class Joined(Done):
    commands: list[str]


class Seat(Struct):
    id: str
    name: str
    key: str
    creatures: list[str]
    link: str
    qr: str | None


class Shared(Done):
    sharing: str | None


class Seats(Shared):
    addresses: list[str]
    seats: list[Seat]
