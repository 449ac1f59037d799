"""The house rules that the roll-under game offers."""

from roundkeeper.engine.house import SHOWN_ODDS, STRICT, HouseRule, HouseRules

OFFER_REACTIONS = HouseRule(
    "offer-reactions", "Play stops to offer a Reaction when its trigger happens.", ("on", "off")
)
REST_HEALS = HouseRule("rest-heals", "A night's rest restores all hit points.")

HOUSE = HouseRules((STRICT, SHOWN_ODDS, OFFER_REACTIONS, REST_HEALS))
