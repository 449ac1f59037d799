"""House rules: named switches that a game declares and a campaign keeps."""

import re

from msgspec import Struct

from roundkeeper.engine.errors import Refused, did_you_mean
from roundkeeper.engine.events import State
from roundkeeper.engine.toml_files import read_toml

FILE_VERSION = 1
_SYNONYMS = {"true": "on", "yes": "on", "false": "off", "no": "off"}


class HouseRule(Struct, frozen=True):
    name: str
    summary: str
    values: tuple[str, ...] = ("off", "on")  # the first is the book's
    numeric: bool = False  # a whole number will do, too
    span: tuple[int, int] = (-999, 999)  # of such a number
    changes_fights: bool = True

    @property
    def choices(self) -> str:
        numbers = " or a number from {:,} to {:,}".format(*self.span) if self.numeric else ""
        return ", ".join(self.values) + numbers

    def takes(self, value: str) -> bool:
        is_number = self.numeric and re.fullmatch("-?[0-9]{1,9}", value)
        return value in self.values or bool(is_number and self.span[0] <= int(value) <= self.span[1])

    def value(self, state: State) -> str:
        return state.house.get(self.name, self.values[0])

    def on(self, state: State) -> bool:
        return self.value(state) == "on"


STRICT = HouseRule(
    "strict", "The GM screen refuses a breach of the rules instead of warning of it.", changes_fights=False
)
SHOWN_ODDS = HouseRule(
    "players-see-odds", "Phones show the chance to succeed, which hints at a foe's defenses.", changes_fights=False
)


class HouseRules(Struct, frozen=True):
    rules: tuple[HouseRule, ...]
    presets: dict[str, tuple[HouseRule, ...]] = {}  # each turns several switches on or off

    def names(self) -> list[str]:
        return [*(rule.name for rule in self.rules), *self.presets]

    def settings(self, name: str, value: str) -> dict[str, str]:
        """What `house NAME VALUE` comes to, checked."""
        name, value = name.lower().replace("_", "-"), value.lower()
        value = _SYNONYMS.get(value, value)
        rules = self.presets.get(name) or [rule for rule in self.rules if rule.name == name]
        if not rules:
            raise Refused(f'No house rule is called "{name}".{did_you_mean(name, self.names())} Try: house')
        for rule in rules:
            if not rule.takes(value):
                raise Refused(f'{name} cannot be "{value}". It takes {rule.choices}.')
        return {rule.name: value for rule in rules}

    def written(self, state: State, game: str) -> str:
        """A file that gives every rule, so that whoever reads it plays exactly as this table does."""
        lines = [f"version = {FILE_VERSION}", f'system = "{game}"']
        for rule in self.rules:
            value = rule.value(state)
            spelled = int(value) if value.lstrip("-").isdecimal() else f'"{value}"'
            lines += ["", f"# {rule.summary}", f"{rule.name} = {spelled}"]
        return "\n".join(lines) + "\n"

    def read(self, text: str, place: str, game: str) -> dict[str, str]:
        """The settings of a TOML file with one `name = value` a line."""
        entries = read_toml(text, place, FILE_VERSION)
        if (meant := str(entries.pop("system", game)).lower()) != game:
            raise Refused(f'{place} holds house rules for "{meant[:40]}", and this table plays {game}.')
        if not entries:
            raise Refused(f"{place} holds no house rules.")
        settings: dict[str, str] = {}
        for name, value in entries.items():
            try:
                settings |= self.settings(name, str(value))
            except Refused as refusal:
                raise Refused(f"{place}: {refusal}") from None
        return settings
