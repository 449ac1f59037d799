"""The house rules that the Cypher table offers. Each one's first value is the rules as written."""

from roundkeeper.engine.events import State
from roundkeeper.engine.house import SHOWN_ODDS, STRICT, HouseRule, HouseRules

DEBILITATED_ACT = HouseRule("debilitated-can-act", "With two empty pools one can do more than crawl.", ("on", "off"))
ASSET_CAP = HouseRule("asset-cap", "How many assets count on one task.", ("2",), True)
FIRST_EFFORT = HouseRule("effort-first", "What the first level of Effort costs.", ("3",), True)
FURTHER_EFFORT = HouseRule("effort-further", "What each further level of Effort costs.", ("2",), True)
IMPAIRED_EFFORT = HouseRule("effort-impaired", "What being impaired adds to each level of Effort.", ("1",), True)
SECOND_REST = HouseRule("second-rest-minutes", "How long the day's second rest takes.", ("10",), True)
THIRD_REST = HouseRule("third-rest-minutes", "How long the day's third rest takes.", ("60",), True)
FOURTH_REST = HouseRule("fourth-rest-hours", "How long the day's fourth rest takes.", ("8",), True)

_EFFORT = (FIRST_EFFORT, FURTHER_EFFORT, IMPAIRED_EFFORT)
HOUSE = HouseRules((STRICT, SHOWN_ODDS, DEBILITATED_ACT, ASSET_CAP, *_EFFORT, SECOND_REST, THIRD_REST, FOURTH_REST))


def number(rule: HouseRule, state: State) -> int:
    return max(0, int(rule.value(state)))
