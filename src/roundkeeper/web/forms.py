"""A form for any command: its fields come from the command's declaration, and their words from form_wording."""

from collections.abc import Iterator

from msgspec import Struct

from roundkeeper.engine.commands import Element, Usage, Value
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted, split
from roundkeeper.engine.slots import Context
from roundkeeper.games.campaign import Campaign
from roundkeeper.web.form_fields import Entry, Field, field_for, fitted, free_id, problem_with, read, texts_of
from roundkeeper.web.form_wording import FormWording, in_words, wording_of

OPTIONS_AT_FIRST = 4  # of a form whose wording does not say which


class Section(Struct):
    heading: str  # none for the fields that show at once
    fields: list[Field]


class Form(Struct):
    usage: int
    others: list[tuple[int, str]]  # its tabs, this one too
    about: str
    button: str
    sections: list[Section]
    values: dict[str, Entry]
    line: str  # the command that the values spell so far
    problem: str  # why that cannot be run yet
    given: tuple[str, ...]  # the fields that a button's form leaves out


def catalogue(campaign: Campaign) -> dict[str, list[tuple[int, str, str]]]:
    """For each group: one entry a verb, with its first usage and what it does."""
    wording = wording_of(campaign.system.name)
    groups: dict[str, dict[str, tuple[int, str, str]]] = {}
    for index, usage in enumerate(campaign.language.usages):
        if usage.verb not in ("answer", "force", "system", "show"):
            entry = (index, wording.verbs.get(usage.verb) or in_words(usage.verb), _about(campaign, usage))
            groups.setdefault(usage.group, {}).setdefault(usage.verb, entry)
    return {group: list(verbs.values()) for group, verbs in groups.items()}


def _about(campaign: Campaign, usage: Usage) -> str:
    return wording_of(campaign.system.name).of_form(usage).about or usage.summary.replace("`ID ", "`")


def form_begun(campaign: Campaign, line: str) -> Form:
    """The form for the first words of a command, with those words filled in. Its tabs are the others that they fit."""
    words, usages = split(line), campaign.language.usages
    found = []
    for index, usage in enumerate(usages):
        begun = list(zip(usage.required, words, strict=False))
        if len(words) > usage.position and all(each == word for each, word in begun if isinstance(each, str)):
            values = [(each, word) for each, word in begun if isinstance(each, Value) and word]
            found.append(
                (
                    _misfits(campaign, values) + len(words) - len(begun),
                    index,
                    {each.name: word for each, word in values},
                )
            )
    if not found:
        raise Refused(f'No command begins "{line}".')
    fewest, index, given = min(found)  # the first of the usages that read the most of it
    form = form_for(campaign, index, dict(given))
    fitting = [at for misfits, at, _ in found if misfits == fewest]
    is_alone = wording_of(campaign.system.name).of_form(usages[index]).alone
    form.others = [] if is_alone else [other for other in form.others if other[0] in fitting]
    return form


def _misfits(campaign: Campaign, values: list[tuple[Value, str]]) -> int:
    context = Context(campaign.state, campaign.shelf, {})
    for value, word in values:
        if (found := read(value.slot, word, context)) is not None:
            context.given[value.name] = found
    return len(values) - len(context.given)


def form_for(campaign: Campaign, index: int, values: dict[str, Entry]) -> Form:
    usages, wording = campaign.language.usages, wording_of(campaign.system.name)
    usage = usages[index]
    filling = _Filling(campaign, usage, values)
    line, layout = filling.spelled(), wording.of_form(usage)
    sections = _sections(filling.fields, layout)
    shown = [field for section in sections for field in section.fields]
    problem = next((f"{field.label}: {field.problem}" for field in shown if field.problem), "")
    others = [(at, wording.title_of(each)) for at, each in enumerate(usages) if each.verb == usage.verb]
    return Form(
        index,
        others,
        _about(campaign, usage),
        layout.button,
        sections,
        filling.values,
        line,
        problem or _unreadable(campaign, line),
        layout.given,
    )


def _unreadable(campaign: Campaign, line: str) -> str:
    try:
        campaign.language.parse(split(line), campaign.state, campaign.shelf)
    except Refused as refusal:
        return str(refusal).partition(" Usage:")[0]
    return ""


class _Filling:
    """A usage's fields as they are filled in. They are read in order, as one's choices may hang on an earlier one."""

    def __init__(self, campaign: Campaign, usage: Usage, values: dict[str, Entry]) -> None:
        self.usage, self.values = usage, dict(values)
        self.fields: dict[str, Field] = {}
        self._usages = campaign.language.usages
        self._wording = wording_of(campaign.system.name)
        self._context = Context(campaign.state, campaign.shelf, {})
        self._texts: dict[str, list[str]] = {}  # of the fields that are not empty
        for value in _values_in(usage.required):
            self._add(value, required=True)
        for option in usage.options:
            if option.flag:
                self._add_flag(option.flag)
            for value in _values_in(option.elements):
                if value.name not in self.fields:
                    self._add(value, required=False)

    def _add_flag(self, name: str) -> None:
        said = self._wording.of_field(self.usage, name)
        self.fields[name] = Field(name, said.label or in_words(name), "flag", hint=said.hint)
        if self.values.setdefault(name, said.value):
            self._texts[name] = []

    def _add(self, value: Value, *, required: bool) -> None:
        name, said = value.name, self._wording.of_field(self.usage, value.name)
        if said.id_of:
            self._texts[name] = [free_id(str(self.values.get(said.id_of, "")), self._context)]
            return
        field = self.fields[name] = field_for(value, said, self._context, self._wording, self._usages)
        field.required = required or said.required
        entry = self.values[name] = fitted(field, self.values.get(name, said.value))
        try:
            texts = texts_of(value, said, entry)
        except Refused as refusal:
            field.problem = str(refusal)
            return
        if not texts:
            field.problem = "This is needed." if field.required else ""
            return
        self._texts[name] = texts
        found = [read(value.slot, text, self._context) for text in texts]
        if None in found:
            field.problem = problem_with(value.slot, texts[found.index(None)])
        else:
            self._context.given[name] = tuple(found) if value.many else found[0]

    def spelled(self) -> str:
        """The command so far. A field that is empty, though a filled one needs it, is marked."""
        words, spelled = self._spell(self.usage.required), {each.name for each in _values_in(self.usage.required)}
        options = [(each, [value.name for value in _values_in(each.elements)]) for each in self.usage.options]
        for option, names in options:
            names = [option.flag] if option.flag else names
            if all(name in self._texts for name in names) and spelled.isdisjoint(names):
                times = min(len(self._texts[name]) for name in names) if option.repeats else 0
                for at in range(times) if times else [None]:
                    words += self._spell(option.elements, at)
                spelled.update(names)
        for name in sorted(self._texts.keys() - spelled):
            together = min((names for _, names in options if name in names), key=len)
            for lacking in (each for each in together if each not in self._texts):
                self.fields[lacking].problem = f'This is needed with "{self.fields[name].label}".'
        return " ".join(words)

    def _spell(self, elements: tuple[Element, ...], at: int | None = None) -> list[str]:
        """`at`: which time it is, for an option that is said again and again."""
        words: list[str] = []
        for each in elements:
            if isinstance(each, str):
                words.append(each)
            else:
                texts = self._texts.get(each.name, ["…"])
                words += map(quoted, texts if at is None else texts[at : at + 1])
        return words


def _values_in(elements: tuple[Element, ...]) -> Iterator[Value]:
    return (each for each in elements if isinstance(each, Value))


def _sections(fields: dict[str, Field], layout: FormWording) -> list[Section]:
    left = {name: field for name, field in fields.items() if name not in layout.omit}
    folded = {name for names in layout.sections.values() for name in names}
    required = [name for name, field in left.items() if field.required and name not in folded]
    options = [name for name in left if name not in (*required, *folded)]
    first = layout.first or (*required, *options[: OPTIONS_AT_FIRST if len(options) > OPTIONS_AT_FIRST + 2 else None])
    sections = [
        Section(heading, [left.pop(name) for name in names if name in left])
        for heading, names in {"": (*first, *required), **layout.sections}.items()
    ]
    more = Section("More", sorted(left.values(), key=lambda field: field.control == "flag"))
    return [section for section in (*sections, more) if section.fields]
