"""A paragraph's cue as the review shows it, and as the GM corrects it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from roundkeeper import dice
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.content.conditions import conditions
from roundkeeper.systems.pathfinder.model.cues import Cue, When
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.spell_facts import Area
from roundkeeper.systems.pathfinder.model.steps import Action, Power, Save, Step
from roundkeeper.systems.pathfinder.play.coverage import abilities_of
from roundkeeper.systems.pathfinder.play.power_wording import word_power, word_steps
from roundkeeper.systems.pathfinder.rules.slots import DAMAGE_WORDS
from roundkeeper.systems.pathfinder.stats.cue_records import cue_of, paragraphs_of
from roundkeeper.systems.pathfinder.stats.holdings import Status

MOMENTS: dict[When, str] = {
    "use": "It takes an action",
    "hit": "Its attack hits",
    "charge": "Its charge hits",
    "was-hit": "It is hit",
    "targeted": "A spell or power reaches it",
    "turn": "Each of its turns",
    "near": "A foe is near",
    "downed": "It drops or dies",
    "always": "Always",
}
_Short = Annotated[str, Meta(max_length=200)]
_Count = Annotated[int, Meta(ge=0, le=9999)]


class CueForm(Struct, frozen=True, kw_only=True):
    """With `keeps_effects`, what was read stays, and the four fields after it are not looked at."""

    name: _Short
    when: tuple[When, ...] = ("always",)
    action: Action | None = None
    shape: Literal["", "burst", "cone", "line"] = ""
    feet: _Count = 0
    whom: Literal["others", "foes", "self"] = "others"
    uses: _Count = 0
    recharge: _Short = ""  # rounds, as a number or dice
    attack: _Short = ""
    save: Save | None = None
    dc: _Count = 0
    on_save: Literal["negates", "half", "partial"] = "negates"
    keeps_effects: bool = False
    damage: _Short = ""
    kind: _Short = ""
    condition: _Short = ""
    rounds: _Short = ""  # that the condition lasts; nothing for until it is cleared
    is_whole: bool = False


class CueReading(Struct, frozen=True):
    text: str
    status: Status
    moment: str
    figures: str
    effects: str
    is_corrected: bool
    form: CueForm


def _in_rounds(span: str) -> str:
    amount, _, unit = span.rpartition(" ")
    return amount if unit.startswith("round") else span


def _form_of(cue: Cue) -> CueForm:
    harm = next((step for step in cue.does if step.damage), Step())
    state = next((step for step in cue.does if step.conditions), Step())
    shape = cue.area.shape if cue.area else ""
    form = CueForm(
        name=cue.name,
        when=cue.when,
        action=cue.action,
        shape=shape if shape in ("", "cone", "line") else "burst",
        feet=int(cue.area.feet) if cue.area and cue.area.feet.isdigit() else cue.feet,
        whom=cue.whom,
        uses=cue.uses,
        recharge=_in_rounds(cue.recharge),
        attack=cue.attack,
        save=cue.save,
        dc=cue.dc or 0,
        on_save=cue.on_save,
        damage=str(harm.damage),
        kind=next(iter(harm.kind), ""),
        condition=next(iter(state.conditions), ""),
        rounds=_in_rounds(state.lasts),
        is_whole=cue.is_whole,
    )
    try:
        return structs.replace(form, keeps_effects=_steps_of(form) != cue.does)
    except Refused:
        return structs.replace(form, keeps_effects=True)


def readings_of(profile: Profile) -> list[CueReading]:
    statuses = {each.name: each.status for each in abilities_of(profile) if each.kind == "ability"}
    readings = []
    for name, text in paragraphs_of(profile).items():
        cue = cue_of(profile, name)
        power = Power(name=name, does=cue.does, save=cue.save if cue.dc else None, dc=cue.dc or 0, on_save=cue.on_save)
        reach = f"{cue.area.feet}-foot {cue.area.shape}" if cue.area else f"{cue.feet} ft." * bool(cue.feet)
        limits = (cue.action and f"{cue.action} action", reach, cue.uses and f"{cue.uses} a day")
        figures = " · ".join(str(each) for each in (*limits, word_power(power)) if each)
        moment, is_corrected = "; ".join(MOMENTS[each] for each in cue.when), cue in profile.cues
        status = statuses.get(name, "reminder")
        readings.append(CueReading(text, status, moment, figures, word_steps(cue.does), is_corrected, _form_of(cue)))
    return readings


def _dice(text: str, what: str) -> str:
    try:
        return dice.parse(text).text
    except dice.DiceError:
        raise Refused(f'{what} is a number or dice, such as 3 or 1d4+1, and not "{text}".') from None


def _span(rounds: str, what: str) -> str:
    return rounds.strip() and f"{_dice(rounds, what)} {'round' if rounds.strip() == '1' else 'rounds'}"


def _steps_of(form: CueForm) -> tuple[Step, ...]:
    if form.kind not in ("", *DAMAGE_WORDS) or form.condition not in ("", *conditions()):
        raise Refused("Pick the kind of damage and the condition from their lists.")
    harm = form.damage.strip() and Step(damage=_dice(form.damage, "The damage"), kind=(form.kind,) * bool(form.kind))
    state = form.condition and Step(conditions=(form.condition,), lasts=_span(form.rounds, "How long it lasts"))
    return tuple(step for step in (harm, state) if isinstance(step, Step))


def _area_of(form: CueForm, read: Cue) -> Area | None:
    if (form.shape, form.feet) == (_form_of(read).shape, _form_of(read).feet):
        return read.area
    if form.shape and not form.feet:
        raise Refused(f"Give the size of the {form.shape}, in feet.")
    return Area(shape=form.shape, feet=str(form.feet), on_caster=form.shape == "burst") if form.shape else None


def corrected(profile: Profile, form: CueForm) -> Profile:
    if form.name not in paragraphs_of(profile):
        raise Refused(f'{profile.name} has no paragraph called "{form.name}".')
    if not form.when:
        raise Refused("Tick at least one moment, or Always.")
    if form.save and not form.dc:
        raise Refused("Give the DC of the save.")
    read = cue_of(profile, form.name)
    area, is_same_moment = _area_of(form, read), set(form.when) == set(read.when)
    cue = structs.replace(
        read,
        when=tuple(dict.fromkeys(form.when)),
        only_if=read.only_if if is_same_moment else (),
        action=form.action,
        area=area,
        feet=read.feet if area and area == read.area else form.feet * (not area or "use" not in form.when),
        whom=form.whom,
        uses=form.uses,
        recharge=read.recharge if form.recharge == _form_of(read).recharge else _span(form.recharge, "The recharge"),
        attack=form.attack.strip().lower(),
        save=form.save,
        dc=form.dc or None,
        on_save=form.on_save,
        does=read.does if form.keeps_effects else _steps_of(form),
        is_whole=form.is_whole,
    )
    if cue.is_whole and not cue.does:
        raise Refused("It can play by itself only if it deals damage or gives a condition.")
    return structs.replace(profile, cues=(*as_read(profile, form.name).cues, cue))


def as_read(profile: Profile, name: str) -> Profile:
    return structs.replace(profile, cues=tuple(each for each in profile.cues if each.name != name))
