"""Scores, hit points, ranks, experience and faults."""

import msgspec
import pytest

from roundkeeper.systems.pathfinder.builder.characters.advancement import level_at, xp_for
from roundkeeper.systems.pathfinder.builder.characters.build import Build, Scores
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.scores import base_scores, check_scores
from roundkeeper.systems.pathfinder.model.steps import ABILITIES

THREES = [[6, 6, 6], [1, 1, 1], [2, 3, 4], [5, 5, 4], [3, 3, 4], [6, 5, 1]]  # 18, 3, 9, 14, 10, 12


def built(*levels, looked_at=None, **choices):
    """A half-orc with every score 10. A level is a fighter's unless it says otherwise."""
    document = {"race": "half-orc", "scores": {"method": "given"}, **choices}
    build = msgspec.convert(document | {"levels": [{"class": "fighter", **each} for each in levels]}, Build)
    return Character(build, looked_at=looked_at)


def illegal(character):
    return [str(fault) for fault in character.faults if fault.kind == "illegal"]


def score_faults(*assigned, **choices):
    scores = Scores(assigned=dict(zip(ABILITIES, assigned, strict=False)), **choices)
    return [(fault.kind, fault.message) for fault in check_scores(scores)]


@pytest.mark.parametrize(
    ("points", "scores"),
    [
        (3, (13, 11, 12, 9, 10, 8)),
        (10, (15, 12, 13, 10, 10, 8)),
        (15, (15, 14, 13, 12, 10, 8)),
        (20, (18, 14, 12, 10, 10, 7)),
        (25, (17, 16, 12, 11, 10, 9)),
    ],
)
def test_a_purchase_spends_its_points_exactly(points, scores):
    assert score_faults(*scores, points=points) == []


def test_a_purchase_cannot_overspend():
    assert score_faults(18) == [("illegal", "The scores cost 17 points, and there are 15.")]


def test_a_bought_score_is_7_to_18_before_race():
    assert ("illegal", "A bought score is 7 to 18 before race, and Dex is 6.") in score_faults(10, 6)
    assert built({}, scores={"assigned": {"str": 18}, "points": 17}, picks={"ability": ["str"]}).is_legal


def test_the_standard_method_drops_the_lowest_of_four_dice():
    assert score_faults(3, 9, 10, 12, 14, 18, method="standard", rolls=[[1, *each] for each in THREES]) == []


def test_a_roll_is_assigned_once():
    [(kind, message)] = score_faults(18, 18, 10, 12, 14, 3, method="classic", rolls=THREES)
    assert (kind, message.split(":")[0]) == ("illegal", "Dex 18 is not among the rolls left")


def test_classic_rolls_in_order_need_no_assigning():
    assert list(base_scores(Scores(method="classic-in-order", rolls=THREES)).values()) == [18, 3, 9, 14, 10, 12]


def test_the_heroic_method_adds_6_to_two_dice():
    assert score_faults(18, 8, 11, 16, 12, 17, method="heroic", rolls=[each[:2] for each in THREES]) == []


def test_a_pool_keeps_the_best_three_of_each_score():
    rolls = [[1, 2, 2, 3, 3, 4, 5, 6, 6], *THREES[1:]]
    assert score_faults(method="pool", rolls=rolls) == []
    assert base_scores(Scores(method="pool", rolls=rolls))["str"] == 17


def test_a_pool_uses_all_of_its_dice_and_three_for_each_score():
    assert score_faults(method="pool", pool=28, rolls=[[6, 6], *THREES[1:]]) == [
        ("illegal", "Roll 1 must be at least 3 faces from 1 to 6."),
        ("illegal", "The pool has 28 dice, and 17 are rolled."),
    ]


def test_the_first_hit_die_is_whole_and_later_ones_round_up():
    assert built({}, {}, {}, favored=["rogue"]).profile.hp == 10 + 6 + 6


def test_an_npcs_halves_add_up_and_an_npc_class_has_no_whole_die():
    assert built(*[{"class": "warrior"}] * 3, favored=["rogue"], npc=True).profile.hp == 16


def test_a_rolled_die_counts_with_constitution_and_the_favored_point():
    assert built({}, {"hp": 3}, scores={"method": "given", "assigned": {"con": 14}}).profile.hp == 10 + 3 + 4 + 2


def test_a_die_cannot_show_more_than_its_sides():
    assert illegal(built({}, {"hp": 11})) == ["Level 2: A d10 cannot show 11."]


def test_a_level_gives_at_least_1_hit_point():
    frail = built({}, {"hp": 1}, favored=["rogue"], scores={"method": "given", "assigned": {"con": 6}})
    assert frail.profile.hp == 8 + 1


def test_only_the_favored_class_earns_a_point():
    assert built({}, {"class": "rogue"}).profile.hp == 10 + 1 + 5


def test_only_a_half_elf_has_two_favored_classes():
    assert built({}, {"class": "rogue"}, race="half-elf", favored=["fighter", "rogue"]).profile.hp == 17
    assert illegal(built({}, favored=["fighter", "rogue"])) == ["2 favored classes are named, and its race has 1."]


def test_a_prestige_class_cannot_be_favored():
    assert illegal(built({}, favored=["duelist"])) == ["Duelist is a prestige class, and cannot be favored."]


def test_a_favored_rank_is_one_more_to_spend():
    ranks = {"climb": 1, "swim": 1, "ride": 1}
    assert illegal(built({"favored": "rank", "ranks": ranks})) == []
    assert illegal(built({"ranks": ranks})) == ["Level 1: 3 skill ranks are spent, and there are 2."]


def test_a_favored_rank_does_not_lift_the_cap():
    assert illegal(built({"favored": "rank", "ranks": {"climb": 2}})) == [
        "Level 1: Climb has 2 ranks; the cap is the level, favored class or not."
    ]


def test_a_dull_human_has_one_rank_and_the_races_own():
    dullard = built({}, race="human", scores={"method": "given", "assigned": {"int": 5}})
    assert dullard.career.stages[0].ranks_left == 2


def test_a_rise_in_intelligence_gives_ranks_for_earlier_levels():
    scholar = built({}, {}, {}, {"increase": "int"}, scores={"method": "given", "assigned": {"int": 11}})
    assert [stage.ranks_left for stage in scholar.career.stages] == [2, 4, 6, 12]


def test_a_headband_of_intelligence_holds_ranks():
    level, gear = {"ranks": {"climb": 1, "swim": 1, "ride": 1}}, [{"name": "headband of vast intelligence +2"}]
    assert illegal(built(level, gear=gear, npc=True)) == []


@pytest.mark.parametrize("name", ["knowledge (cheese)", "knowledge", "climb (trees)", "juggling"])
def test_ranks_go_only_into_skills(name):
    assert illegal(built({"ranks": {name: 1}}))[0].startswith(f'Level 1: No skill is called "{name}".')


def test_a_craft_may_be_of_any_field():
    weaver = built(
        {"ranks": {"craft (nets, 2nd rate)": 1}, "picks": {"feat": ["skill focus (craft (nets, 2nd rate))"]}}
    )
    assert (illegal(weaver), weaver.profile.skills[0].total) == ([], 7)


def test_a_score_rises_only_at_every_fourth_level():
    assert illegal(built({}, {"increase": "str"})) == ["Level 2: An ability score rises only at every fourth level."]


def test_a_feat_is_checked_at_the_level_where_it_was_taken():
    early = built({"picks": {"feat": ["dodge"]}}, {}, {}, {"increase": "dex"}, picks={"ability": ["dex"]})
    assert (early.profile.scores[1], illegal(early)) == (13, ["Level 1: Dodge needs Dex 13."])


def test_brackets_do_not_make_a_second_feat_of_one():
    twice = built({"picks": {"feat": ["toughness"]}}, {}, {"picks": {"feat": ["toughness (again)"]}})
    assert illegal(twice) == ["Level 3: Toughness takes nothing in brackets."]


@pytest.mark.parametrize(
    ("track", "totals"),
    [
        ("slow", (3_000, 160_000, 5_350_000)),
        ("medium", (2_000, 105_000, 3_600_000)),
        ("fast", (1_300, 71_000, 2_400_000)),
    ],
)
def test_each_track_reaches_levels_2_10_and_20(track, totals):
    assert tuple(xp_for(level, track) for level in (2, 10, 20)) == totals
    assert [(level_at(xp - 1, track), level_at(xp, track)) for xp in totals] == [(1, 2), (9, 10), (19, 20)]


def test_a_level_takes_its_experience():
    assert illegal(built({}, {}, xp=1500)) == ["Level 2 takes 2,000 XP on the medium track, and it has 1,500."]
    assert illegal(built({}, {}, xp=1500, track="fast")) == []


def test_all_faults_come_at_once_each_at_its_step():
    wrong = built(
        {"class": "monk", "ranks": {"climb": 2}, "picks": {"feat": ["cleave"]}},
        alignment="CE",
        languages=["Giant"],
        scores={"assigned": {"str": 18}},
        gear=[{"name": "masterwork longsword"}],
    )
    steps = [fault.step for fault in wrong.faults if fault.kind == "illegal"]
    assert sorted(steps) == ["class", "feats", "gear", "race", "scores", "skills"]


def test_a_waiver_lifts_one_fault_and_changes_no_number():
    level = {"picks": {"feat": ["dodge"], "bonus feat": ["cleave"]}}
    strict, lenient = built(level), built(level, waived=["Level 1: dodge"])
    assert [fault.key for fault in strict.faults if fault.kind == "illegal"] == ["level 1: cleave", "level 1: dodge"]
    assert [fault.key for fault in lenient.faults if fault.kind == "illegal"] == ["level 1: cleave"]
    assert strict.profile.ac == lenient.profile.ac == 11


def test_an_empty_character_is_unfinished_and_not_illegal():
    blank = Character(Build())
    assert blank.is_legal
    assert {fault.subject for fault in blank.faults} == {"points", "race", "class", "name", "alignment"}


def test_a_level_lists_what_is_still_to_be_chosen():
    assert [fault.subject for fault in built({}).faults if fault.level == 1] == ["bonus feat", "feat", "unspent"]


def test_an_enemy_that_rises_as_it_is_chosen_stays_a_candidate():
    fifth = {"class": "ranger", "picks": {"favored enemy": ["fey"], "enemy increase": ["fey"]}}
    first = {"class": "ranger", "picks": {"favored enemy": ["orcs"]}}
    new, risen, _ = built(first, *[{"class": "ranger"}] * 3, fifth, looked_at=5).career.stages[-1].slots
    assert [each.name for each in new.candidates if each.obstacle] == ["orcs"]
    assert [each.name for each in risen.candidates if not each.obstacle] == ["fey", "orcs"]
