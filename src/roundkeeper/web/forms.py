"""A form for any command, made from its declaration."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from msgspec import Struct

from roundkeeper.engine.commands import Element, Usage, Value
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted, split
from roundkeeper.engine.slots import Context
from roundkeeper.games.campaign import Campaign
from roundkeeper.web.form_labels import label_of

MOST_OFFERS = 700
_INITIALS = ("ac", "cl", "cmb", "cmd", "dc", "hp", "xp")


class Field(Struct):
    name: str
    label: str
    flag: bool = False
    required: bool = False
    many: bool = False
    wanted: str = ""
    offers: list[str] = []


class Form(Struct):
    usage: int
    others: list[tuple[int, str]]  # the spellings of this verb, this one too
    verb: str
    summary: str
    fields: list[Field]
    values: dict[str, str]
    line: str  # the command that the values spell so far
    complete: bool


def catalogue(campaign: Campaign) -> dict[str, list[tuple[int, str, str]]]:
    """For each group: one entry a verb, with its first usage and what it does."""
    groups: dict[str, dict[str, tuple[int, str, str]]] = {}
    for index, usage in enumerate(campaign.language.usages):
        if usage.verb not in ("answer", "force", "system", "show"):
            groups.setdefault(usage.group, {}).setdefault(usage.verb, (index, usage.verb, usage.summary))
    return {group: list(verbs.values()) for group, verbs in groups.items()}


def form_begun(campaign: Campaign, line: str) -> Form:
    """The form for the first words of a command, with those words filled in."""
    words = split(line)
    found = []
    for index, usage in enumerate(campaign.language.usages):
        begun = list(zip(usage.required, words, strict=False))
        if len(words) > usage.position and all(each == word for each, word in begun if isinstance(each, str)):
            values = [(each, word) for each, word in begun if isinstance(each, Value)]
            found.append((_misfits(campaign, values), index, {each.name: word for each, word in values}))
    if not found:
        raise Refused(f'No command begins "{line}".')
    _, index, given = min(found)  # the first of the usages that read the most of it
    return form_for(campaign, index, given)


def _misfits(campaign: Campaign, values: list[tuple[Value, str]]) -> int:
    context = Context(campaign.state, campaign.shelf, {})
    for value, word in values:
        with suppress(KeyError):  # it depends on a value that could not be read
            if (read := value.slot.read(word, context)) is not None:
                context.given[value.name] = read
    return len(values) - len(context.given)


def form_for(campaign: Campaign, index: int, values: dict[str, str]) -> Form:
    usages = campaign.language.usages
    usage = usages[index]
    values = {name: text.strip() for name, text in values.items() if text.strip()}
    context = Context(campaign.state, campaign.shelf, {})
    fields = {field.name: field for field in reversed(list(_fields(usage, values, context)))}
    words = _spell(usage.required, values)
    spelled = set[str]()
    for option in usage.options:
        names = [option.flag] if option.flag else [each.name for each in option.elements if isinstance(each, Value)]
        if all(name in values for name in names) and spelled.isdisjoint(names):
            words += _spell(option.elements, values)
            spelled.update(names)
    others = [(at, label_of(each)) for at, each in enumerate(usages) if each.verb == usage.verb]
    complete = all(field.name in values for field in fields.values() if field.required)
    return Form(
        index, others, usage.verb, usage.summary, list(reversed(fields.values())), values, " ".join(words), complete
    )


def _spell(elements: tuple[Element, ...], values: dict[str, str]) -> list[str]:
    def word(element: Element) -> str:
        if not isinstance(element, Value):
            return element
        text = values.get(element.name, "…")
        return text if element.many or element.slot.most_words > 1 else quoted(text)

    return list(map(word, elements))


def _fields(usage: Usage, values: dict[str, str], context: Context) -> Iterator[Field]:
    yield from _values_in(usage.required, values, context, required=True)
    for option in usage.options:
        if option.flag:
            yield Field(option.flag, " ".join(map(str, option.elements)).replace("-", " "), flag=True)
        else:
            yield from _values_in(option.elements, values, context, required=False)


def _values_in(
    elements: tuple[Element, ...], values: dict[str, str], context: Context, *, required: bool
) -> Iterator[Field]:
    for at, element in enumerate(elements):
        if not isinstance(element, Value):
            continue
        name = "who" if element.name == "actor" else element.name.replace("_", " ")
        before = [*takewhile(lambda each: isinstance(each, str), reversed(elements[:at]))][::-1]
        label = " ".join(map(str, before)).replace("-", " ") if before and not required else name
        label = label.upper() if label in _INITIALS else label
        offers: list[str] = []
        try:
            offers = list(dict.fromkeys(element.slot.offers(context)))[:MOST_OFFERS]
            if (
                element.name in values
                and not element.many
                and (read := element.slot.read(values[element.name], context)) is not None
            ):
                context.given[element.name] = read
        except KeyError:
            pass  # its offers depend on a field that is still empty
        yield Field(
            element.name, label, required=required, many=element.many, wanted=element.slot.wanted, offers=offers
        )
