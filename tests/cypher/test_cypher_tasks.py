import pytest


@pytest.mark.parametrize(
    ("options", "difficulty"),
    [
        ("", 6),
        ("trained", 5),
        ("specialized", 4),
        ("assets 3", 4),
        ("effort 2", 4),
        ("specialized assets 2 effort 3", 0),
    ],
)
def test_skill_assets_and_effort_lower_the_difficulty(table, options, difficulty):
    table.play(f"a task might difficulty 6 {options}")
    assert (table.result["difficulty"], table.result["target"]) == (difficulty, 3 * difficulty)


def test_a_task_tells_its_numbers(table):
    table.play("dice d20 9\na task speed difficulty 4 effort 1")
    assert table.transcript == [
        "A tries a task: Speed, difficulty 3, target 9.",
        "A rolls 9: a success.",
        "A spends 3 Speed (7 left).",
    ]


def test_difficulty_0_needs_no_roll_but_its_effort_is_paid(table):
    table.play("dice d20 1\na task might difficulty 1 effort 1")
    assert (table.result["success"], table.result["effect"], table["a"]["pools"]["might"]) == (True, None, 7)
    assert table.campaign.state.dice[20] == (1,)


def test_a_target_out_of_reach_takes_no_roll_and_no_points(table):
    table.play("dice d20 20\na task might difficulty 8 effort 1")
    assert (table.result["success"], table.result["cost"], table["a"]["pools"]["might"]) == (False, 0, 10)
    assert table.play("a task might difficulty 7 helped untrained").result["success"]


def test_edge_comes_off_the_whole_cost_once_and_never_pays_back(table):
    table.play("add c might 20 speed 9 intellect 9 effort 2 edge speed 5 edge might 2\ndice d20 10 10")
    assert table.play("c task might difficulty 5 effort 2 cost 3").result["cost"] == 6
    assert table.play("c task speed difficulty 5 effort 1").result["cost"] == 0


def test_a_pool_may_be_spent_to_0_but_no_further(table):
    assert "costs 11 Might, and A has 10" in table.refusal("a task might difficulty 5 effort 3 cost 4")
    table.play("dice d20 19\na task might difficulty 5 effort 3 cost 3")
    assert (table["a"]["track"], table.result["effect"]) == ("impaired", "minor")


def test_a_20_gives_the_points_back_before_the_track_is_read(table):
    table.play("dice d20 20\na task might difficulty 5 effort 3 cost 3")
    assert (table["a"]["track"], table.result["effect"], table.result["refunded"]) == ("hale", "major", 10)


def test_the_impaired_pay_more_and_keep_only_the_refund_of_a_20(table):
    table.play("damage a 10\ndice d20 20 20\na task speed difficulty 5 effort 3")
    assert (table.result["cost"], table.result["effect"], table["a"]["pools"]["speed"]) == (10, None, 10)
    assert table.play("a attack foe speed damage 4").result["damage"] == 5


def test_a_high_roll_that_fails_gives_nothing(table):
    table.play("dice d20 19\na task might difficulty 7 bonus 1")
    assert (table.result["success"], table.result["effect"]) == (False, None)


def test_a_1_intrudes_even_on_a_success(table):
    table.play("dice d20 1\na task might difficulty 1 helped untrained helped untrained")
    assert (table.result["success"], table.result["effect"]) == (True, "intrusion")


@pytest.mark.parametrize(("face", "damage"), [(11, 0), (16, 6), (17, 7), (18, 8), (19, 9), (20, 10)])
def test_an_attack_adds_effort_and_a_high_roll_to_its_damage_less_armor(table, face, damage):
    table.play(f"armor foe 1\ndice d20 {face}\na attack foe might damage 4 damage-effort 1")
    assert (table["foe"]["health"], table.result["effect"]) == (30 - damage, None)


def test_effort_on_damage_shares_the_limit(table):
    assert "limit is Effort 3" in table.refusal("a attack foe might damage 4 effort 2 damage-effort 2")


def test_a_light_weapon_is_an_asset_within_the_cap(table):
    assert table.play("a attack foe speed damage 2 light").result["difficulty"] == 3
    assert table.play("a attack foe speed damage 2 light assets 2").result["difficulty"] == 2


def test_a_sheet_supplies_skills_tools_and_abilities(table):
    table.play("grant a guild-taught vanguard\nweapon a maul might damage 6\ndice d20 10 10 12")
    assert table.play("a task speed difficulty 5 skill lockpicking").result["difficulty"] == 3
    assert table.play("a defend foe speed").result["difficulty"] == 3
    table.play("a attack foe with maul using heavy blow")
    assert (table.result["damage"], table.result["cost"]) == (8, 2)


def test_a_retry_takes_effort_unless_the_gm_forbids_it(table):
    assert "at least one level of Effort" in table.refusal("a task might difficulty 4 retry")
    table.play("no-retry a")
    assert "cannot retry" in table.refusal("a task might difficulty 4 retry effort 1")
    table.play("a task speed difficulty 4\na task speed difficulty 4 retry effort 1")


def test_a_more_skilled_helper_is_an_asset_and_spends_a_task(fight):
    fight.play("skill b climbing trained\na task might difficulty 4 skill climbing helper b")
    assert (fight.result["difficulty"], fight["b"]["tasks_left"]) == (3, 0)


def test_a_minor_effect_adds_1_to_the_next_task_involving_its_target(table):
    table.play("dice d20 19 11 11 11\na defend foe speed\na effect bonus against foe")
    assert not table.play("a task might difficulty 4").result["success"]
    assert table.play("a attack foe might damage 4").result["success"]
    assert not table.play("a attack foe might damage 4").result["success"]


def test_a_major_effect_is_an_asset_and_is_spent_once(table):
    table.play("dice d20 20\na task might difficulty 4\na effect asset")
    assert "no minor effect" in table.refusal("a effect faster")
    assert table.play("a task might difficulty 4").result["difficulty"] == 3


def test_a_minor_effect_cannot_buy_a_major_one(table):
    table.play("dice d20 19\na task might difficulty 4")
    assert "no major effect" in table.refusal("a effect impress foe")


def test_effects_extend_and_double_a_duration(table):
    table.play("condition foe dazzled 2 rounds\ndice d20 19 20\na task might difficulty 4\na effect extend foe dazzled")
    table.play("a task might difficulty 4\na effect double foe dazzled")
    assert table["foe"]["effects"] == [{"name": "dazzled", "rounds": 6}]


def test_house_rules_change_the_cap_and_the_cost_of_effort(table):
    table.play("house asset-cap 3\nhouse effort-first 2\nhouse effort-further 1\ndice d20 10")
    table.play("a task might difficulty 8 assets 4 effort 3")
    assert (table.result["difficulty"], table.result["cost"]) == (2, 4)


@pytest.mark.parametrize("answer", ["19", "total 20"])
def test_a_real_die_is_asked_for_and_a_total_tells_its_face(table, answer):
    table.attended = True
    table.play("dice real party\na task might difficulty 4 helped untrained")
    assert [question.text for question in table.reply.questions] == ["A: task, needing 12"]
    assert table.play(answer).result["effect"] == "minor"
