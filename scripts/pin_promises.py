"""Add what is new to the two lists of promises in tests/promises. It refuses while a promise is broken.

stored.json is the JSON Schema of all that users' files hold; offered.txt has a line for each thing that scripts use.
"""

import inspect
import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, reduce
from operator import or_
from pathlib import Path
from typing import Any

import msgspec
from fastapi import FastAPI
from typer.main import get_command

import roundkeeper
from roundkeeper import Campaign, Reply, dice
from roundkeeper.campaign.corrections import Replaced
from roundkeeper.campaign.game import Attempt
from roundkeeper.campaign.seats import Seat
from roundkeeper.cli.main import app as command_line
from roundkeeper.engine.commands import Element, Usage, Value
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.questions import Question
from roundkeeper.engine.slots import Context
from roundkeeper.engine.wording import Line
from roundkeeper.games.archive import Archive
from roundkeeper.games.registry import SYSTEMS, language_of
from roundkeeper.systems.cypher import files as cypher_files
from roundkeeper.systems.pathfinder.builder.characters.build import Build
from roundkeeper.systems.pathfinder.content.build_options import Option
from roundkeeper.systems.pathfinder.content.catalog import KINDS
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.roll_under import files as roll_under_files
from roundkeeper.web.desk import Desk
from roundkeeper.web.openapi.description import description
from roundkeeper.web.server import add_api

Json = dict[str, Any]
PROMISES = Path(__file__).resolve().parent.parent / "tests" / "promises"
STORED, OFFERED = PROMISES / "stored.json", PROMISES / "offered.txt"
STORED_ADVICE = (
    "Users' files hold these. Put each name, type and default back, and give a new field a default. "
    "If that cannot be done, see 'Changing a format' in docs/formats.md."
)
OFFERED_ADVICE = "Scripts rely on these. Put each back; a better spelling may stand beside it."
PUBLIC_MEMBERS: dict[type, tuple[str, ...]] = {
    Campaign: ("run", "view", "close"),
    Reply: ("ok", "error", "result", "lines", "questions"),
    Line: ("text",),
    Question: ("id", "who", "text", "options", "dice"),
    dice.Roll: ("total", "faces", "dice", "describe"),
    dice.Die: ("sides", "face", "kept"),
    dice.Odds: ("chances", "mean", "depth", "left_over", "at_least"),
    dice.Expression: ("text",),
}
_LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
_UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")


def stored_kinds() -> dict[str, Any]:
    kinds: dict[str, Any] = {
        "waiting command": Attempt,
        "correction": Replaced,
        "kept reply": Reply,
        "seat": Seat,
        "export": Archive,
        "creature": Profile,
        "pathfinder character": Build,
        "cypher character": cypher_files.Build,
        "cypher trait": cypher_files.Trait,
        "roll-under character": roll_under_files.Character,
        "roll-under skill": roll_under_files.Skill,
        **{f"homebrew {name}": kind for name, kind in {**KINDS, "option": Option}.items()},
    }
    for name, system in SYSTEMS.items():
        tagged = (kind for kind in system.event_kinds if kind.__struct_config__.tag != kind.__name__)  # no base class
        kinds |= {f"{name} event": reduce(or_, tagged), f"{name} state": system.state}
    return kinds


def schema_of(kinds: dict[str, Any]) -> Json:
    roots, structs = msgspec.json.schema_components(list(kinds.values()), ref_template="{name}")
    for each in structs.values():
        each.pop("description", None)
    return json.loads(msgspec.json.encode({"roots": dict(zip(kinds, roots, strict=True)), "structs": structs}))


class Comparison:
    """Finds what the old schema allowed and the new one cannot read alike. A class may be renamed or moved."""

    def __init__(self, old: Json, new: Json) -> None:
        self._old, self._new = old, new
        self._compared: set[tuple[str, str]] = set()

    def breaks(self) -> list[str]:
        return [
            fault
            for name, root in self._old["roots"].items()
            for fault in self._value(root, self._new["roots"].get(name, {"anyOf": []}), name)
        ]

    def _choices(self, schema: Json, structs: Json) -> dict[str, Json]:
        """Each kind of value that a schema allows, by a label."""
        if "anyOf" in schema:
            return {label: one for each in schema["anyOf"] for label, one in self._choices(each, structs).items()}
        if "$ref" in schema:
            return self._choices(structs[schema["$ref"]] | {"name": schema["$ref"]}, structs)
        if "enum" in schema:
            return {json.dumps(value): {"type": type(value).__name__} for value in schema["enum"]}
        fields = schema.get("properties", {})
        tags = [fields[name]["enum"] for name in schema.get("required", ())[:1] if "enum" in fields[name]]
        return {f'the tag "{tags[0][0]}"' if tags and len(tags[0]) == 1 else schema.get("type", "anything"): schema}

    def _value(self, old: Json, new: Json, where: str) -> Iterator[str]:
        now = self._choices(new, self._new["structs"])
        for label, was in self._choices(old, self._old["structs"]).items():
            wider = {"str": "string", "int": "integer", "integer": "number"}.get(was.get("type", ""))
            if label in now:
                yield from self._same_kind(was, now[label], where)
            elif wider not in now and "anything" not in now:
                yield f"{where} no longer takes {label}"

    def _same_kind(self, old: Json, new: Json, where: str) -> Iterator[str]:
        if "name" in old:
            if (pair := (old["name"], new.get("name", ""))) in self._compared:
                return
            self._compared.add(pair)
            where = new.get("title", where)
        for bound in new.keys() & {*_LOWER_BOUNDS, *_UPPER_BOUNDS}:
            if bound not in old or (new[bound] > old[bound] if bound in _LOWER_BOUNDS else new[bound] < old[bound]):
                yield f"{where} has a tighter {bound}"
        for inner in ("items", "additionalProperties", "propertyNames"):
            if isinstance(new.get(inner), dict):
                yield from self._value(old.get(inner) or {}, new[inner], where)
        for place, (was, now) in enumerate(zip(old.get("prefixItems", ()), new.get("prefixItems", ()), strict=False)):
            yield from self._value(was, now, f"{where}[{place}]")
        yield from self._fields(old, new, where)

    def _fields(self, old: Json, new: Json, where: str) -> Iterator[str]:
        for name in new.get("required", ()):
            if name not in old.get("required", ()):
                yield f"{where}.{name} needs a default"
        for name, was in old.get("properties", {}).items():
            if (now := new.get("properties", {}).get(name)) is None:
                yield f"{where}.{name} is gone"
                continue
            # A value that equals its default is left out of the file. A struct's own fields are compared below.
            if "default" in was and not _holds(now.get("default", was["default"]), was["default"]):
                yield f"{where}.{name} has another default than {json.dumps(was['default'])}"
            yield from self._value(was, now, f"{where}.{name}")


def _holds(new: Any, old: Any) -> bool:
    """A struct that has gained a field is still the same default."""
    if isinstance(old, dict) and isinstance(new, dict) and old:
        return all(key in new and _holds(new[key], old[key]) for key in old)
    return bool(new == old)


def _spellings(elements: tuple[Element, ...]) -> Iterator[str]:
    """With `_` for a value, whose name is no promise; and again for each listed choice, and for taking several."""
    plain = ["_" if isinstance(each, Value) else each for each in elements]
    yield " ".join(plain)
    for place, value in enumerate(elements):
        if isinstance(value, Value):
            choices = list(value.slot.offers(Context(None, None, {}))) if value.slot.listed else []
            for word in choices + ["_..."] * value.many:
                yield " ".join([*plain[:place], word, *plain[place + 1 :]])


def table_commands() -> Iterator[str]:
    for game, system in SYSTEMS.items():
        for usage in language_of(system).usages:
            spellings = list(_spellings(usage.required))
            options = (f"{spellings[0]} [{each}]" for option in usage.options for each in _spellings(option.elements))
            yield from (f"{game}: {each}" for each in (*spellings, *options))
        yield from (f"{game}: house {name} _" for name in system.house.names())
        yield from (f"{game}: house {rule.name} {value}" for rule in system.house.rules for value in rule.values)


def subcommands(command: Any, words: str) -> Iterator[str]:
    yield words
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    yield from (f"{words} {' '.join('_' * count)}" for count in range(1, len(arguments) + 1))
    flags = (flag for each in command.params for flag in (*each.opts, *each.secondary_opts) if flag.startswith("-"))
    yield from (f"{words} {flag}" for flag in flags)
    for name, inner in getattr(command, "commands", {}).items():
        yield from () if inner.hidden else subcommands(inner, f"{words} {name}")


@cache
def api_application() -> FastAPI:
    """Its routes are only read, never called."""
    app = FastAPI()
    with Campaign() as campaign:
        add_api(app, Desk(campaign, ""), sharing=None)
    return app


def routes() -> Iterator[str]:
    described = description(api_application())

    def keys(schema: Json, lead: str) -> Iterator[str]:
        if "$ref" in schema:
            schema = described["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        for name, inner in schema.get("properties", {}).items():
            yield f"{lead}.{name}"
            yield from keys(inner, f"{lead}.{name}")
        for inner in (*schema.get("anyOf", ()), *filter(None, [schema.get("items")])):
            yield from keys(inner, lead)

    for path, methods in described["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path}"
            yield f"{route} is {operation['operationId']}"
            yield from (f"{route} ?{each['name']}" for each in operation.get("parameters", ()) if each["in"] == "query")
            done = {status: answer for status, answer in operation["responses"].items() if status.startswith("2")}
            for label, message in {"body": operation.get("requestBody", {"content": {}}), **done}.items():
                for media_type, content in message["content"].items():
                    yield f"{route} {label} {media_type}"
                    yield from keys(content.get("schema", {}), f"{route} {label}")


def _python_name(name: str, value: object) -> Iterator[str]:
    yield name
    if inspect.isfunction(inspect.unwrap(value)) or value is Campaign:
        for place, each in enumerate(inspect.signature(value).parameters.values()):
            optional = "" if each.default is each.empty else f"={each.default!r}"
            yield f"{name}({'*' if each.kind is each.KEYWORD_ONLY else place}: {each.name}{optional})"


def python_names() -> Iterator[str]:
    for module in (roundkeeper, dice):
        for name in module.__all__:
            yield from _python_name(f"{module.__name__}.{name}", getattr(module, name))
    for kind, members in PUBLIC_MEMBERS.items():
        for name in (each for each in members if hasattr(kind, each)):
            yield from _python_name(f"{kind.__name__}.{name}", getattr(kind, name))


def offered() -> set[str]:
    return {
        *table_commands(),
        *(f"terminal: {each}" for each in subcommands(get_command(command_line), "roundkeeper")),
        *(f"http: {each}" for each in routes()),
        *(f"python: {each}" for each in python_names()),
    }


def broken_formats() -> list[str]:
    if not STORED.exists():
        return []
    return Comparison(json.loads(STORED.read_bytes()), schema_of(stored_kinds())).breaks()


def is_still_taken(line: str) -> bool:
    """A table command's line may be covered by a wider usage: a word became a value, or an option."""
    game, _, spelling = line.partition(": ")
    if game not in SYSTEMS:
        return False
    system, words = SYSTEMS[game], re.sub(r"[][]", "", spelling).split()
    context = Context(system.state(), None, {})

    def reads(value: Value, phrase: list[str]) -> bool:
        """A value of several words may take in what was a number of its own: `_ rounds`."""
        with suppress(Refused, LookupError):
            return value.slot.read(" ".join(phrase).replace("_", "1"), context) is not None
        return False

    def pattern(elements: tuple[Element, ...]) -> str:
        def taken(value: Value) -> list[str]:
            phrases = (words[at : at + more + 1] for at in range(len(words)) for more in range(value.slot.most_words))
            read = (" ".join(each) for each in phrases if "_..." not in each and reads(value, each))
            return ["_", *["_..."] * value.many, *read]

        either = ([each] if isinstance(each, str) else taken(each) for each in elements)
        return "".join(f"(?:{'|'.join(map(re.escape, each))}) " for each in either)

    def covers(usage: Usage) -> bool:
        options = "|".join(pattern(option.elements) for option in usage.options)
        return bool(re.fullmatch(f"{pattern(usage.required)}(?:{options})*", " ".join(words) + " "))

    namesakes = (each for each in language_of(system).usages if each.verb in words and each.verb != "house")
    return any(map(covers, namesakes))  # any word passes for a house rule's name until the command runs


def pinned_offers() -> set[str]:
    return set(OFFERED.read_text(encoding="utf-8").splitlines()) if OFFERED.exists() else set()


def withdrawn() -> list[str]:
    return sorted(line for line in pinned_offers() - offered() if not is_still_taken(line))


def _a_line_each(entries: Json) -> str:
    return "{\n" + ",\n".join(f"{json.dumps(name)}: {json.dumps(entries[name])}" for name in sorted(entries)) + "\n}"


def main() -> None:
    for faults, advice in ((broken_formats(), STORED_ADVICE), (withdrawn(), OFFERED_ADVICE)):
        if faults:
            sys.exit("\n".join([*faults, advice]))
    roots, structs = map(_a_line_each, schema_of(stored_kinds()).values())
    STORED.write_text(f'{{"roots": {roots},\n"structs": {structs}}}\n', encoding="utf-8", newline="\n")
    OFFERED.write_text("\n".join(sorted(pinned_offers() | offered())) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
