"""Combat Manager's XML: lists of monsters, and exports that hold them."""

from xml.etree.ElementTree import Element

from roundkeeper.files.containers import text_at
from roundkeeper.systems.pathfinder.formats.records import Record
from roundkeeper.systems.pathfinder.formats.spreadsheet import challenge, column_key
from roundkeeper.systems.pathfinder.model.profile import SpecialAbility
from roundkeeper.systems.pathfinder.model.steps import ABILITIES


def read_monsters(root: Element) -> list[Record]:
    return [_record(monster, f"monster {number}") for number, monster in enumerate(root.iter("monster"), 1)]


def _record(monster: Element, place: str) -> Record:
    values = {column_key(child.tag): text_at(child, ".") for child in monster}
    values["cr"] = challenge(values.get("cr", ""))
    # A monster that was edited has its figures a second time, parsed, and those are the ones kept up to date.
    if values.get("statsparsed", "").lower() == "true":
        values |= {ability: values.get(ability) or "-" for ability in ABILITIES}
    elif values.get("abilityscores"):
        values |= dict.fromkeys(ABILITIES, "")
    if values.get("acparsed", "").lower() == "true" and values.get("fullac"):
        values["ac"] = values["fullac"]
    else:
        values |= {"actouch": "", "acflatfooted": ""}
    if feats := [text_at(feat, ".") for feat in monster.iterfind("featslist/*")]:
        values["feats"] = ", ".join(feats)
    specials = [
        SpecialAbility(name=text_at(each, "name") or "Ability", kind=text_at(each, "type"), text=text_at(each, "text"))
        for each in monster.iterfind("specialabilitieslist/specialability")
    ]
    if specials:
        values["specialabilities"] = ""
    return Record(place, values, specials)
