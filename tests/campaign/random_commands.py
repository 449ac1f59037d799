"""Random commands, drawn from the declared usages and their slots' offers, so a new command is covered by itself."""

from roundkeeper.engine.commands import Value
from roundkeeper.engine.language import quoted
from roundkeeper.engine.slots import Context

# For a slot that offers nothing: it gets any of these that it can read.
SAMPLES = (
    *("0", "1", "1", "2", "3", "5", "8", "10", "15", "20", "30", "-2"),
    *("1d6", "2d6+3", "1 round", "3 rounds", "2 minutes", "+2 morale attack", "fire", "door", "party"),
)
FAVOURITES = {"attack": 14, "full-attack": 10, "cast": 16, "move": 8, "use": 5, "charge": 4, "grapple": 4, "step": 3}
RARE = {"end": 0.2, "remove": 0.2, "unplace": 0.2, "rest": 0.3, "pass": 0.5, "add": 0.3}
MAP_SIDE = 8


def random_command(campaign, chance):
    """Mostly a deed of the creature whose turn it is. It may well be one that the rules refuse."""
    state = campaign.state
    if not state.running and chance.random() < 0.5:
        return chance.choice(["start", "start alert"])
    if state.running and chance.random() < 0.1:
        return "next"
    by_a_creature = bool(state.creatures) and chance.random() < 0.85
    usages = [usage for usage in campaign.system.usages if bool(usage.position) == by_a_creature]
    weights = [(FAVOURITES | RARE).get(usage.verb, 1) for usage in usages]
    for _ in range(200):
        (usage,) = chance.choices(usages, weights)
        if line := spell_out(usage, campaign, chance):
            return line
    return "next"  # nobody who can do anything is left


def spell_out(usage, campaign, chance):
    """A line for this usage, or None if a slot has nothing to give."""
    context = Context(campaign.state, campaign.shelf, {})
    words = _words(usage.required, context, chance)
    if words is None:
        return None
    for option in usage.options:
        is_aim = isinstance(option.elements[0], Value)
        if chance.random() < (0.6 if is_aim else min(0.3, 0.8 / len(usage.options))):
            words += _words(option.elements, context, chance) or []
    return " ".join(words)


def _words(elements, context, chance):
    words = []
    for element in elements:
        if not isinstance(element, Value):
            words.append(element)
            continue
        candidates = _candidates(element, context, chance)
        if not candidates:
            return None
        for text in chance.choices(candidates, k=chance.choice([1, 1, 1, 2, 3]) if element.many else 1):
            read = element.slot.read(text, context)
            context.given[element.name] = (read,) if element.many else read
            words.append(quoted(text))
    return words


def _candidates(value, context, chance):
    state = context.state
    may_act = value.name == "actor" and state.turn in state.creatures and value.slot.read(state.turn, context)
    if may_act and chance.random() < 0.9:
        return [state.turn]
    offers = sorted(value.slot.offers(context)) or [*SAMPLES, *_squares(context, chance)]
    return [text for text in offers if value.slot.read(text, context) is not None]


def _squares(context, chance):
    actor = context.given.get("actor")
    x, y = getattr(actor, "at", None) or (MAP_SIDE // 2, MAP_SIDE // 2)
    return [f"{x + chance.randint(-far, far)},{y + chance.randint(-far, far)}" for far in (1, 1, 2, 4)]


def opening(names, chance, on_map):
    """The commands that seat these creatures and a character on paper, on two sides."""
    squares = chance.sample([(x, y) for x in range(0, MAP_SIDE, 2) for y in range(0, MAP_SIDE, 2)], len(names) + 1)
    arrivals = [f"add {quoted(name)} as c{number}" for number, name in enumerate(names)]
    arrivals.append("add pc ac 15 hp 30 attack 5 damage 1d8+2")
    return [
        f"{arrival} side {'party' if number % 2 else 'foes'}" + (f" at {x},{y}" if on_map else "")
        for number, (arrival, (x, y)) in enumerate(zip(arrivals, squares, strict=True))
    ]
