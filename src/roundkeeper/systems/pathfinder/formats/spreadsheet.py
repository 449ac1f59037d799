"""The monster spreadsheet, as CSV, TSV or xlsx: a row of headings, then a creature a row."""

import csv
import datetime
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import islice

from roundkeeper.files.containers import Unsupported
from roundkeeper.systems.pathfinder.formats.records import Record

MOST_ROWS = 50_000
MOST_COLUMNS = 200

_TITLE_ROWS = 30
_SYNONYMS = {
    "creature": "name", "monster": "name", "challengerating": "cr", "hitpoints": "hp", "hitdice": "hd",
    "armorclass": "ac", "touch": "actouch", "touchac": "actouch", "flatfooted": "acflatfooted",
    "flatfootedac": "acflatfooted", "initiative": "init", "fortitude": "fort", "reflex": "ref", "bab": "baseatk",
    "baseattack": "baseatk", "strength": "str", "dexterity": "dex", "constitution": "con", "intelligence": "int",
    "wisdom": "wis", "charisma": "cha", "abilitiyscores": "abilityscores", "subtypes": "subtype",
    "immunities": "immune", "resistances": "resist", "damagereduction": "dr", "spellresistance": "sr",
}  # fmt: skip
_TELLING = frozenset({"cr", "ac", "hp", "hd", "fort", "ref", "will", "alignment", "melee"})
_OTHER_GAMES = {
    "D&D Fifth Edition": {"legendary", "legendaryactions", "proficiencybonus", "passiveperception", "savingthrows"},
    "Starfinder": {"eac", "kac"},
}
_EMPTY = frozenset({"", "null", "#n/a", "nan"})
_WHOLE = re.compile(r"([+-]?\d{1,9})[.,]0{1,2}")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[,.'’\s]\d{3})+")
_NEGATIVE = re.compile(r"\((\d{1,2})\)|(\d{1,2})-")
_EXPONENT = re.compile(r"-?\d(?:[.,]\d{1,15})?e[+-]0\d", re.I)
_SUMMARY = re.compile(r"(?:grand |sub)?totals?:?|sum|average", re.I)
_DECIMAL = re.compile(r"\d?[.,]\d{1,20}")
_JANUARY_DAY = re.compile(r"0?(\d)[-. ]{1,2}jan\.?|jan[-. ]0?(\d)", re.I)
_DATE = re.compile(r"(?:(\d{4})-)?0?(\d)[-/.]0?(\d)(?:[-/.](\d{4}|\d\d))?(?: 00:00:00)?")
_FRACTION_SIGNS = str.maketrans({"½": "1/2", "⅓": "1/3", "¼": "1/4", "⅙": "1/6", "⅛": "1/8"})

Row = tuple[int, list[str]]  # its number in the file, and its cells


def column_key(heading: str) -> str:
    key = re.sub(r"[^a-z0-9]", "", heading.lower())
    return _SYNONYMS.get(key, key)


def separator_of(text: str) -> str | None:
    """What parts the cells, if the text opens like a table of creatures."""
    for line in text[:100_000].split("\n")[:_TITLE_ROWS]:
        for separator in "\t,;|":
            is_markdown = line.startswith("|")  # a summary above a page's stat blocks
            if not is_markdown and _is_heading_row(line.split(separator, MOST_COLUMNS)):
                return separator
    return None


def read_table(text: str, separator: str) -> list[Record | str]:
    """A record or a failure for each row."""
    try:
        rows = list(islice(_text_rows(text, separator, quote='"'), MOST_ROWS + 1))
    except Unsupported:
        if separator != "\t":
            raise
        # Programs that write tabs often quote nothing, so a quotation mark is then part of its cell.
        rows = list(islice(_text_rows(text, separator, quote=None), MOST_ROWS + 1))
    return _records(rows, "")


def read_workbook(data: bytes) -> list[Record | str]:
    """Every sheet that has the headings. A formula gives the value that was saved with it."""
    tables = [(title, rows) for title, rows in _sheets(data) if _heading_index(rows) is not None]
    if not tables:
        raise Unsupported(f"no sheet has headings such as Name, CR, AC and HP in its first {_TITLE_ROWS} rows")
    return [each for title, rows in tables for each in _records(rows, f"{title}, " if len(tables) > 1 else "")]


def challenge(cell: str) -> str:
    """Spreadsheets turn `1/2` into 0.5, or into a day in January."""
    cell = re.sub(r"(?i)^cr ?|^'", "", cell).translate(_FRACTION_SIGNS)
    if _DECIMAL.fullmatch(cell) and 0.1 < (value := float(cell.replace(",", "."))) <= 0.5:
        return f"1/{min((2, 3, 4, 6, 8), key=lambda part: abs(1 / part - value))}"
    if day := _JANUARY_DAY.fullmatch(cell):
        return f"1/{day[1] or day[2]}"
    if (date := _DATE.fullmatch(cell)) and "1" in (date[2], date[3]):
        return f"1/{max(date[2], date[3])}"
    return cell


def _plain_number(cell: str, key: str) -> str:
    """Undoes a number format: `1.200` hit points, `20.00`, `2.5E+00`, and `(1)` or `1-` for -1."""
    if key in ("hp", "xp") and _THOUSANDS.fullmatch(cell):
        return re.sub(r"\D", "", cell)
    if negative := _NEGATIVE.fullmatch(cell):
        return f"-{negative[1] or negative[2]}"
    if _EXPONENT.fullmatch(cell):
        return f"{float(cell.replace(',', '.')):g}"
    return whole[1] if (whole := _WHOLE.fullmatch(cell)) else cell


def _space(cell: str) -> str:
    """`2-1/2` becomes a date in 2002, and `1/2` one in the year it was typed."""
    if (date := _DATE.fullmatch(cell)) and (year := date[1] or date[4]):
        return "2-1/2" if year in ("2002", "02") else "1/2"
    return "1/2" if _JANUARY_DAY.fullmatch(cell) else re.sub(r"^(\d),5$", r"\1.5", cell)


def _is_heading_row(cells: Iterable[str]) -> bool:
    keys = {column_key(cell) for cell in cells if len(cell) < 60}
    return len(keys & _TELLING) > (1 if "name" in keys else 6)


def _heading_index(rows: list[Row]) -> int | None:
    return next((index for index, (_, cells) in enumerate(rows[:_TITLE_ROWS]) if _is_heading_row(cells)), None)


def _text_rows(text: str, separator: str, quote: str | None) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, cells[:MOST_COLUMNS]
    except csv.Error as error:
        raise Unsupported(f"row {number + 1}: a quotation mark is out of place or not closed ({error})") from None


def _sheets(data: bytes) -> list[tuple[str, list[Row]]]:
    from openpyxl import load_workbook

    sheets = []
    room = MOST_ROWS + 1
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False).worksheets:
                sheet.reset_dimensions()  # some writers state them wrongly
                cells = islice(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), room)
                rows = [(number, list(map(_shown, row))) for number, row in enumerate(cells, 1)]
                sheets.append((sheet.title, rows))
                room -= len(rows)
    except Exception as error:  # openpyxl lets through whatever a damaged part makes it meet
        raise Unsupported(f"the workbook is damaged ({str(error)[:100]}); save it again, or as CSV") from None
    if not room:
        raise _too_long()
    return sheets


def _shown(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    return "" if value is None else str(value)


def _too_long() -> Unsupported:
    return Unsupported(f"there are more than {MOST_ROWS:,} rows; split the table into several files")


def _records(rows: list[Row], sheet: str) -> list[Record | str]:
    if len(rows) > MOST_ROWS:
        raise _too_long()
    if (start := _heading_index(rows)) is None:
        raise Unsupported("the row of headings is damaged; it needs Name, and such columns as CR, AC and HP")
    headings = rows[start][1]
    keys = [column_key(heading) for heading in headings[:MOST_COLUMNS]]
    _check_columns(keys, f"{sheet}row {rows[start][0]}")
    found = [
        _record(f"{sheet}row {number}", keys, cells, len(headings))
        for number, cells in rows[start + 1 :]
        if cells != headings and any(cell.strip("` \t") for cell in cells)
    ]
    return found or [f"{sheet}row {rows[start][0]}: no creature follows the headings"]


def _check_columns(keys: list[str], place: str) -> None:
    for game, signs in _OTHER_GAMES.items():
        if signs.intersection(keys):
            raise Unsupported(f"{place}: these are {game} columns; only Pathfinder First Edition tables can be read")
    if "name" not in keys:
        raise Unsupported(f"{place}: the table has no Name column")
    if "ac" not in keys and "hp" not in keys:
        raise Unsupported(f"{place}: the table has neither an AC nor an HP column")
    if twice := next((key for key in keys if key in _TELLING and keys.count(key) > 1), None):
        raise Unsupported(f'{place}: two columns are headed "{twice}"; remove or rename one')


def _record(place: str, keys: list[str], cells: list[str], width: int) -> Record | str:
    if any(cell.strip() for cell in cells[width:]):
        return f"{place}: there are {len(cells)} cells under {width} headings; quote a cell that holds the separator"
    values: dict[str, str] = {}
    for key, cell in zip(keys, map(str.strip, cells), strict=False):
        if cell.lower() not in _EMPTY:
            values.setdefault(key, _plain_number(cell, key))
    if _SUMMARY.fullmatch(values.get("name", "")):
        return f'{place}: "{values["name"]}" sums up the table, and is left out'
    values |= {"cr": challenge(values.get("cr", "")), "space": _space(values.get("space", ""))}
    has_attacks = "melee" in keys or "ranged" in keys
    return Record(place, values, problems=[] if has_attacks else ["the table has no Melee or Ranged column"])
