"""The house rules that Pathfinder offers. Each one's first value is the Core Rulebook's."""

from functools import partial

from roundkeeper.engine.house import SHOWN_ODDS, STRICT, HouseRule, HouseRules

DIAGONALS = HouseRule("diagonals", "What diagonal squares cost, in feet.", ("5-10-5", "5", "10"))
CONFIRM_CRITICALS = HouseRule("confirm-criticals", "A threat needs a second roll to be a critical hit.", ("on", "off"))
DEATH = HouseRule("death", "How far below 0 hit points a creature dies: its Constitution, or a number.", ("con",), True)
MASSIVE_DAMAGE = HouseRule("massive-damage", "Half one's hit points in a blow, 50 at least, calls for Fortitude DC 15.")
STRICT_HANDS = HouseRule("strict-hands", "A weapon must be drawn before use, and gestures need a free hand.")
ARCANA_COUNTERS = HouseRule("arcana-counterspell", "Knowledge (arcana), DC 25 + level, also names a spell to counter.")
TWENTY_MAY_FAIL = HouseRule("twenty-must-confirm", "A 20 on a confirmation roll must still meet the AC.")
SAFE_TOUCH = HouseRule("safe-touch", "No melee touch attack provokes, even unarmed.")
NATURALS_PAIR = HouseRule("natural-two-weapon", "A weapon used beside natural attacks takes two-weapon penalties.")
FLY_CHECKS = HouseRule(
    "fly-checks", "A flier rolls to hover, turn sharply, climb steeply and stay up when hit.", ("on", "off")
)
XP_TRACK = HouseRule("xp-track", "How much XP each level takes.", ("medium", "slow", "fast"))
SHOWN_TERRAIN = HouseRule("players-see-terrain", "The map on phones and the TV shows all walls and terrain.")

_for_players = partial(HouseRule, changes_fights=False)
ABILITY_SCORES = _for_players(
    "ability-scores",
    "How a player's new character gets its scores.",
    ("purchase", "standard", "classic", "classic-in-order", "heroic"),
)
POINT_BUY = _for_players("point-buy", "The points with which it buys them.", ("15",), True, (0, 100))
STARTING_LEVEL = _for_players("starting-level", "The level of a player's new character.", ("1",), True, (1, 20))
STARTING_GOLD = _for_players(
    "starting-gold", "Its gold: average, rolled, or a number of gp.", ("average", "rolled"), True, (0, 10**7)
)
HIT_POINTS = _for_players("hit-points", "What a Hit Die gives after level 1.", ("average", "rolled", "maximum"))
SHOPPING = _for_players(
    "shopping",
    "What players buy in play without asking: all, what is not magic, or nothing.",
    ("open", "mundane", "ask"),
)

_DIGEST = (ARCANA_COUNTERS, TWENTY_MAY_FAIL, SAFE_TOUCH, NATURALS_PAIR)
HOUSE = HouseRules(
    (
        STRICT,
        SHOWN_ODDS,
        SHOWN_TERRAIN,
        DIAGONALS,
        CONFIRM_CRITICALS,
        DEATH,
        MASSIVE_DAMAGE,
        STRICT_HANDS,
        FLY_CHECKS,
        XP_TRACK,
        ABILITY_SCORES,
        POINT_BUY,
        STARTING_LEVEL,
        STARTING_GOLD,
        HIT_POINTS,
        SHOPPING,
        *_DIGEST,
    ),
    {"digest": _DIGEST},
)
