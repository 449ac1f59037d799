"""Asking for a blank figure when a rule first needs it, and keeping the answer."""

from roundkeeper.engine.audience import ITS_PARTY, THE_GM
from roundkeeper.engine.events import Said, Who
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Part, Total
from roundkeeper.systems.pathfinder.content.skills import family_of, skill_title, skills
from roundkeeper.systems.pathfinder.model.steps import ABILITIES
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import CreatureEvent
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.blanks import figure_named, is_blank, marks_in, value_of, with_figure

_ASSUMED = "{}'s {} was not given, so {} is assumed."


class FigureGiven(CreatureEvent, frozen=True, tag="figure-given"):
    figure: str
    value: int
    untrained: bool = False  # of a skill

    def apply(self, state: Fight) -> None:
        creature = state.creatures[self.who]
        creature.profile = with_figure(creature.profile, self.figure, self.value, self.untrained)


def need(table: Table, creature: Creature, *names: str, secretly: bool = False, moves_odds: bool = True) -> None:
    """Before a rule reads these figures. `secretly`: only the GM is asked. Odds are refused if a blank moves them."""
    if creature.profile.blanks and (moves_odds or not table.weighs_odds):
        _ask_together(table, creature, {name: value_of(creature.profile, name) for name in names}, secretly)


def filled(table: Table, creature: Creature, total: Total, *, secretly: bool = False) -> Total:
    """One of its totals, with each stand-in that it rests on put right."""
    marks = marks_in(total)
    if not marks:
        return total
    _ask_together(table, creature, {part.label: part.value for part in marks}, secretly)
    whole = Total(total.value, tuple(part for part in total.parts if part not in marks))
    for part in marks:
        if not is_blank(creature.profile, part.label):
            whole = whole.plus(f"{figure_named(part.label).label}, as given", _gain(creature, part))
    return whole


def ask_if_trained(table: Table, creature: Creature, skill: str) -> None:
    """The GM is asked, before its bonus is. The untrained have their ability modifier for one."""
    if not is_blank(creature.profile, skill):
        return
    question = table.worded(phrase("Is {} trained in {}?", creature, skill_title(skill)))
    if table.ask(creature, f"training in {skill}", question, ("trained", "untrained")) == "untrained":
        ability = skills()[family_of(skill)].ability
        need(table, creature, ability, secretly=True)
        table.emit(FigureGiven(creature.id, skill, creature.sheet.as_printed.modifier(ability), untrained=True))
        table.say("{} is untrained in {}.", creature, skill_title(skill), heard=THE_GM)


def _gain(creature: Creature, stand_in: Part) -> int:
    given = value_of(creature.profile, stand_in.label)
    is_score = stand_in.label in (*ABILITIES, "casting_score")
    return given // 2 - stand_in.value // 2 if is_score else given - stand_in.value


def _ask_together(table: Table, creature: Creature, stand_ins: dict[str, int], secretly: bool) -> None:
    blanks = [name for name in stand_ins if is_blank(creature.profile, name)]
    table.together(blanks, lambda name: _ask(table, creature, name, stand_ins[name], secretly))


def _ask(table: Table, creature: Creature, name: str, stand_in: int, secretly: bool) -> None:
    figure, acting = figure_named(name), table.state.creatures.get(table.state.turn)
    secretly = secretly or bool(acting and acting.hidden)  # the question would give it away
    question = phrase("What is {}'s {}, as on the sheet?", creature, figure.label)
    text = table.worded(question) if secretly else question
    value = table.ask_figure(creature, figure.label, text, figure.usual, figure.allowed)
    if value is None:
        if Said(_ASSUMED, (Who(creature.id), figure.label, stand_in)) not in table.events:
            table.say(_ASSUMED, creature, figure.label, stand_in)
        return
    twins = [each for each in table.state.order if creature.group and each.group == creature.group]
    for each in twins or [creature]:
        if is_blank(each.profile, name):
            table.emit(FigureGiven(each.id, name, value))
    table.say("{}'s {} is {}.", creature, figure.label, value, heard=THE_GM if secretly else ITS_PARTY)
