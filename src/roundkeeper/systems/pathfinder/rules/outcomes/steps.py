"""Carrying out the steps of a spell, a power or a hazard on one creature."""

import re
from collections.abc import Callable

from msgspec import Struct, structs

from roundkeeper import dice
from roundkeeper.engine.audience import ITS_PARTY, Audience
from roundkeeper.engine.clock import ROUNDS_IN
from roundkeeper.engine.phrases import Phrase, phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.content.conditions import as_adjective, conditions
from roundkeeper.systems.pathfinder.model.abilities import has_secret_name
from roundkeeper.systems.pathfinder.model.effects import ADDS_UP, EXTRAORDINARY, SUSPENDED, Cause, Effect, Instant
from roundkeeper.systems.pathfinder.model.formulas import dice_of, number_of, word_rounds
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, ENERGIES, Formula, Modifier, Step
from roundkeeper.systems.pathfinder.model.tags import TYPES, holds
from roundkeeper.systems.pathfinder.rules.asking import need
from roundkeeper.systems.pathfinder.rules.effects.bonds import shares_spells
from roundkeeper.systems.pathfinder.rules.effects.rolls import rounds_of
from roundkeeper.systems.pathfinder.rules.effects.targeting import effects_called, figures_of, fits, is_swayed
from roundkeeper.systems.pathfinder.rules.effects.vitals import (
    alter,
    clear,
    is_immune,
    kill,
    knock_prone,
    lay_on,
    lift,
    prolong,
)
from roundkeeper.systems.pathfinder.rules.harm.afflictions import expose
from roundkeeper.systems.pathfinder.rules.harm.damage import (
    drain_levels,
    harm_ability,
    heal,
    hurt,
    restore_ability,
    soothe,
)
from roundkeeper.systems.pathfinder.rules.outcomes.wards import past_wards
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.training import name_behind

Special = Callable[[Table, Cause, Creature], None]
SPECIALS: dict[str, Special] = {}
WORK_ALONE: set[str] = set()  # those that need no creature behind their cause
_SOURCE_WORDS = {"spell": "spell", "power": "supernatural"}
_HIT_DICE = re.compile(r"\bhd\b")


def special(name: str, *, works_alone: bool = False) -> Callable[[Special], Special]:
    """Name a function, so that a step's `special` can call for it."""
    if works_alone:
        WORK_ALONE.add(name)
    return lambda function: SPECIALS.setdefault(name, function)


class Working(Struct):
    """One use of a cause, on any number of targets."""

    table: Table
    cause: Cause
    critical: bool = False
    precision: Total | None = None  # a sneak attack's dice, added to the first damage
    aimed: Total | None = None  # what a ray or a touch adds to the first damage
    count: int = 1  # how many darts fly at this target
    unresisted: bool = False  # it only rests on a creature, so that it can be timed
    until: Instant | None = None  # when the area that it comes from ends
    rolled: dict[tuple[int, str], Total] = {}
    resisted: dict[str, bool] = {}  # spell resistance is checked once for a casting
    by_an_attack: bool = False  # a ray or a touch has hit
    shares: dict[str, tuple[int, int]] = {}  # by creature: the fraction of the damage that reaches it
    spent: set[str] = set()  # what counts once for a casting

    @property
    def source(self) -> Creature | None:
        return self.table.state.creatures.get(self.cause.source)

    def purpose(self, roller: Creature, what: str) -> Phrase:
        """A player who rolls for what befalls their own character is not told its name."""
        is_known = roller is self.source and not has_secret_name(self.cause.key)
        return phrase("{}, {}", self.cause.name, what, told="" if is_known else "{1}")

    def steps_for(self, steps: tuple[Step, ...], target: Creature) -> list[Step]:
        cause = self.cause
        if target.profile.blanks and any(_HIT_DICE.search(tag) for step in steps for tag in step.only):
            need(self.table, target, "level")
        also: tuple[str, ...] = (
            ("humanoid", "living") if is_swayed(cause, target) and "mind-affecting" in cause.against else ()
        )
        also += ("humanoid",) if shares_spells(cause, self.source, target) else ()
        is_taken_for_good = cause.kind == "spell" and "evil" in cause.against and target.has("good-to-evil-spells")
        is_magic = cause.kind in ("spell", "power") and EXTRAORDINARY not in cause.against

        def is_true(atom: str) -> bool:
            if is_magic and atom in TYPES and target.has("outsider-to-magic"):
                return atom == "outsider"
            if is_taken_for_good and atom in ("good", "evil"):
                return atom == "good"
            return fits(atom, target, self.source, cause.caster_level)

        return [
            step
            for step in steps
            if step.choice in ("", cause.choice) and all(holds(tag, is_true) or tag in also for tag in step.only)
        ]

    def figures(self, target: Creature) -> dict[str, int]:
        cause = self.cause
        return figures_of(target) | {
            "cl": cause.caster_level,
            "level": cause.level,
            "ability": cause.ability,
            "count": self.count,
        }

    def amount(self, formula: Formula, target: Creature, what: str, step: Step | None = None) -> Total:
        """With a step, the dice are rolled once for all targets."""
        if target.profile.blanks and _HIT_DICE.search(str(formula)):
            need(self.table, target, "level")
        expression = dice_of(formula, self.figures(target))
        key = (id(step), expression)
        if step is None or key not in self.rolled:
            total = self._roll(expression, self.source or target, what)
            self.rolled[key] = self._with_bonuses(total, expression) if step and what == "damage" else total
        return self.rolled[key]

    def _with_bonuses(self, damage: Total, expression: str) -> Total:
        cause, label = self.cause, self.cause.more_from or "its caster's bonus"
        if cause.more_a_die:
            count = sum(count for count, _ in dice.parse(expression).pools) * (2 if self.critical else 1)
            damage = damage.plus(label, cause.more_a_die * count)
        if cause.more_damage and "more damage" not in self.spent:
            self.spent.add("more damage")
            damage = damage.plus(label, cause.more_damage)
        return damage

    def _roll(self, expression: str, roller: Creature, what: str) -> Total:
        metamagic = self.cause.metamagic if dice.parse(expression).pools else ()
        if self.cause.heals_more and what == "healing":
            metamagic = (*metamagic, "empowered")
        if self.critical and what in ("damage", "negative levels"):
            expression = f"{expression}+{expression}"
        highest = Total.flat(f"{expression}, maximized", dice.roll(expression, lambda sides: sides).total)
        if "maximized" in metamagic and "empowered" not in metamagic:
            return highest
        rolled = self.table.roll(roller, self.purpose(roller, what), expression).total
        total = highest if "maximized" in metamagic else rolled
        return total.plus("empowered", rolled.value // 2) if "empowered" in metamagic else total

    def rounds(self, step: Step, target: Creature) -> int | None:
        span = step.lasts or self.cause.lasts
        if span in ("", "permanent"):
            return None
        rounds = rounds_of(
            self.table, self.source or target, span, self.cause.name, self.figures(target), is_own=bool(self.source)
        )
        if self.cause.more_time:
            rounds += max(1, rounds * self.cause.more_time // 100)
        return (2 * rounds if "extended" in self.cause.metamagic else rounds) + self.cause.more_rounds

    def befall(self, steps: list[Step], target: Creature, saved: bool = False) -> None:
        halves = self.cause.on_save == "half"
        is_slain = False  # by a named function, which leaves nothing for later damage to do
        for step in steps:
            due = step.on == "always" or (step.on == "saved") == saved
            if step.damage and not is_slain and (due or (halves and saved)):
                self._damage(step, target, halved=not due)
            if step.heal and halves and saved and not due:
                amount = self.amount(step.heal, target, "healing", step)
                heal(self.table, target, amount.plus("saved for half", amount.value // 2 - amount.value))
            if due and not target.dead:
                self._wear_down(step, target)
                self._mend(step, target)
                if step.leaves_effect:
                    self._leave_effect(step, target)
            if due and step.special:
                SPECIALS[step.special](self.table, self.cause, target)
                is_slain = target.dead
            if due and step.remind:
                self.table.remind("{} on {}: {}", self.cause.name.capitalize(), target, step.remind)

    def _damage(self, step: Step, target: Creature, halved: bool) -> None:
        amount = self.amount(step.damage, target, "damage", step)
        if self.aimed:
            amount, self.aimed = amount + self.aimed, None
            amount = amount.plus("a hit deals at least 1", max(0, 1 - amount.value))
        if self.precision:
            amount, self.precision = amount + self.precision, None
        if share := self.shares.get(target.id):
            amount = amount.plus("partly turned", amount.value * share[0] // share[1] - amount.value)
        evades = self.cause.save == "ref" and self.cause.on_save == "half" and not target.has("helpless")
        if (
            halved
            and self.cause.save == "ref"
            and any(target.has(f"halves:{self.cause.energy or each}") for each in step.kind)
        ):
            self.table.say("{} is shielded from all of it.", target, tone="good", heard=ITS_PARTY)
            return
        if halved and evades and target.has("evades"):
            topic = name_behind(target.sheet, "evades")
            self.table.say("{} evades it altogether.", target, tone="good", topic=topic, heard=ITS_PARTY)
            return
        if halved or (evades and target.has("evades-half")):
            why = "saved for half" if halved else name_behind(target.sheet, "evades-half")
            amount = amount.plus(why, amount.value // 2 - amount.value)
        if "area" in self.cause.against and target.has("type:swarm"):
            amount = amount.plus("a swarm in an area", amount.value // 2)
        if "area" in self.cause.against and target.has("blinking") and "force" not in self.cause.against:
            amount = amount.plus("blinking", amount.value // 2 - amount.value)
        is_faint = self.cause.kind == "spell" and self.source and self.source.has("casts-faintly")
        if is_faint and not target.has("incorporeal"):
            amount = amount.plus("an incorporeal caster", amount.value // 2 - amount.value)
        origin = (_SOURCE_WORDS.get(self.cause.kind, "hazard"),) if step.kind or self.cause.kind == "spell" else ()
        amount = past_wards(self.table, self.cause, target, amount)
        kinds = (self.cause.energy or each if each in ENERGIES else each for each in step.kind)
        life_left = target.hp + target.temp_hp + (target.sheet.score("con") or 0)
        pierces = number_of(step.pierces or 0, self.figures(target))
        words = frozenset((*kinds, *(("touch",) if step.pierces else origin)))  # no reduction meets a spell's damage
        dealt = hurt(self.table, target, amount, words, (pierces, pierces))
        if step.feeds == "heals" and dealt and (source := self.source):
            heal(self.table, source, Total.flat(self.cause.name, dealt))
        elif step.feeds:
            self._feed(self.cause.name, min(dealt, life_left))

    def _feed(self, name: str, points: int) -> None:
        if points > 0 and (source := self.source):
            self.table.say("{} gains {} temporary hit points.", source, points, heard=ITS_PARTY)
            ends = self.table.state.after(ROUNDS_IN["hour"])
            lay_on(self.table, source, Effect(name=name, temp_hp=points, ends=ends))

    def _wear_down(self, step: Step, target: Creature) -> None:
        table = self.table
        for kind, formula in (("damage", step.ability_damage), ("drain", step.ability_drain)):
            if formula and step.ability:
                harm_ability(table, target, kind, step.ability, self.amount(formula, target, "damage"))
        if step.negative_levels:
            levels = self.amount(step.negative_levels, target, "negative levels").value
            fades = self.rounds(step, target) if step.lasts else None
            cause = structs.replace(self.cause, dc=0) if step.lasts else self.cause
            drained = drain_levels(table, target, levels, cause, fades)
            if self.cause.kind == "power" and not self.cause.key.startswith("item:"):
                self._feed("drained life", 5 * drained)
        if affliction := step.affliction:
            named = structs.replace(
                affliction, name=affliction.name or self.cause.name, dc=affliction.dc or self.cause.dc
            )
            expose(table, target, named, suffer)
        if step.kill and not target.dead:
            table.say("{} is killed outright ({}).", target, self.cause.name, tone="bad")
            kill(table, target)

    def _mend(self, step: Step, target: Creature) -> None:
        table = self.table
        if step.heal and "nonlethal" in step.kind:
            soothe(table, target, self.amount(step.heal, target, "healing", step))
        elif step.heal:
            heal(table, target, self.amount(step.heal, target, "healing", step))
        if step.restore:
            points = self.amount(step.restore, target, "restoring").value
            for ability in (step.ability,) if step.ability else ABILITIES:
                restore_ability(table, target, "damage", ability, points)
        for effect in target.effects if step.suspends else ():
            if effect.name in step.suspends or not set(step.suspends).isdisjoint(effect.conditions):
                table.say("{}: {} is held off.", target, effect.name, tone="good")
                alter(table, target, effect, grants=(*effect.grants, f"{SUSPENDED}{self.cause.name}"))
        for name in step.removes:
            effects = effects_called(target, name)
            if effects or any(name in effect.conditions for effect in target.effects):
                table.say("{} is rid of: {}.", target, name, tone="good")
                returning = [each for each in target.effects if name in each.conditions and _is_symptom(each, target)]
                lift(table, target, effects)
                clear(table, target, name)
                if step.lasts and returning and not step.leaves_effect:
                    self._hold_off(step, target, name, returning)

    def _hold_off(self, step: Step, target: Creature, condition: str, symptoms: list[Effect]) -> None:
        """A condition comes back when the step's time is up, if an affliction is behind it."""
        table, name = self.table, f"relief from being {as_adjective(condition)}"
        rounds = self.rounds(step, target)
        lay_on(table, target, Effect(name=name, ends=table.state.after(rounds) if rounds else None))
        for each in symptoms:
            held = Effect(name=each.name, kind=each.kind, source=each.source, cause=each.cause, ends=each.ends)
            lay_on(table, target, structs.replace(held, conditions=(condition,), grants=(f"{SUSPENDED}{name}",)))

    def _leave_effect(self, step: Step, target: Creature) -> None:
        table, cause = self.table, self.cause
        saps = any(each.ability for each in step.each_turn) and target.has("open-to:ability bleed")
        taken = tuple(name for name in step.conditions if not is_immune(target, name) or (saps and name == "bleed"))
        if step.conditions and not taken:
            table.say("{} cannot be {}.", target, " or ".join(step.conditions))
            return
        if taken == ("prone",) and not (step.modifiers or step.grants or step.each_turn):
            knock_prone(table, target)  # lying down is no magic, and outlasts its cause
            return
        figures = self.figures(target)
        modifiers = [structs.replace(each, value=number_of(each.value, figures)) for each in step.modifiers]
        if step.ability_penalty and step.ability:
            modifiers.append(
                Modifier(to=step.ability, value=-self.amount(step.ability_penalty, target, "penalty").value)
            )
        rounds = self.rounds(step, target)
        ends = None if rounds is None else table.state.after(rounds)
        if self.until and not step.lasts:
            rounds, ends = None, self.until
        if step.adds_up and rounds and _adds_time(table, target, taken, rounds):
            return
        amount = self.amount(step.amount, target, "how many").value if step.amount else 0
        effect = Effect(
            name=f"{cause.name} ({cause.choice})" if cause.choice else cause.name,
            kind="suffered" if cause.kind in ("poison", "disease", "curse") else cause.kind,
            source=cause.source,
            conditions=taken,
            modifiers=tuple(modifiers),
            grants=step.grants,
            abilities=tuple(
                structs.replace(held, choice=cause.choice, figures={"cl": cause.caster_level} | _dc_of(cause))
                for held in table.state.own_magic.given(step.gives)
            ),
            temp_hp=self.amount(step.temp_hp, target, "temporary hit points").value if step.temp_hp else 0,
            amount=min(amount, step.at_most or amount),
            cause=cause,
            each_turn=step.each_turn,
            afterwards=step.afterwards,
            save_ends=step.save_ends,
            ends_on=step.ends_on,
            reminder=step.remind,
            ends=ends,
        )
        if step.adds_up:
            effect = structs.replace(effect, kind=ADDS_UP)
        if step.through_next_turn:
            effect = structs.replace(effect, turn_of=cause.source, edge="next-end")
            lift(
                table, target, [each for each in target.effects if (each.cause, each.turn_of) == (cause, cause.source)]
            )
        lasting = f" for {word_rounds(rounds)}" if rounds else ""
        if taken:
            is_named_for_it = effect.name[:5] == taken[0][:5]  # "paralysis", "paralyzed"
            by = "" if is_named_for_it else f" by {effect.name}"
            table.say(
                "{} is {}{}{}.",
                target,
                " and ".join(map(as_adjective, taken)),
                by,
                lasting,
                topic=taken[0],
                heard=Audience("{0} is {1}."),
            )
        else:
            table.say("{} is under {}{}.", target, effect.name, lasting)
        for name in taken:
            if reminder := conditions()[name].reminder:
                table.remind("{}: {}", target, reminder, topic=name)
        lay_on(table, target, effect)


def _is_symptom(effect: Effect, target: Creature) -> bool:
    """Of a curse, or of a poison or a disease that still runs its course."""
    if (cause := effect.cause) is None:
        return False
    is_running = any(each.course and each.name == cause.name for each in target.effects)
    return is_running or "curse" in (cause.kind, *cause.against)


def _dc_of(cause: Cause) -> dict[str, int]:
    """What a spell gives has the spell's own DC."""
    return {"dc": cause.dc} if cause.kind == "spell" and cause.dc else {}


def _adds_time(table: Table, target: Creature, taken: tuple[str, ...], rounds: int) -> bool:
    earlier = next(
        (each for each in target.effects_of(ADDS_UP) if taken and each.conditions == taken and each.ends), None
    )
    if earlier:
        table.say("{} is {} for {} more.", target, " and ".join(map(as_adjective, taken)), word_rounds(rounds))
        prolong(table, target, earlier, rounds)
    return earlier is not None


def suffer(table: Table, cause: Cause, steps: tuple[Step, ...], target: Creature) -> None:
    """Steps that allow no further save."""
    working = Working(table, cause)
    working.befall(working.steps_for(steps, target), target)
