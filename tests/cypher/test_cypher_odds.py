import pytest


@pytest.mark.parametrize("harm", [0, 10], ids=["hale", "impaired"])
@pytest.mark.parametrize(
    "deed",
    [
        "task speed difficulty 3 trained",
        "task speed difficulty 8 helped untrained",
        "attack foe speed damage 2 light damage-effort 1",
        "attack foe speed damage 1 cost 1",
        "defend foe speed",
        "treat b might difficulty 5",
        "move 100",
        "initiative",
    ],
)
def test_each_chance_shown_is_a_count_over_the_20_faces(table, deed, harm):
    table.play(f"add c might 10 speed 30 intellect 30 effort 2 edge speed 1\ndamage c {harm}\narmor foe 3\narmor c 1")
    for shown in table.play(f"c odds {deed}").result["odds"]:
        results = []
        for face in range(1, 21):
            results.append(table.play(f"dice d20 {face}\nc {deed} effort {shown['effort']}").result)
            table.play("undo\nundo")
        assert shown["percent"] == 5 * sum(result["success"] for result in results)
        assert shown["expected_damage"] == sum(result["damage"] for result in results) / 20
        assert {(result["cost"], result["target"]) for result in results} == {(shown["cost"], shown["target"])}


def test_the_odds_warn_of_a_pool_that_would_be_emptied(table):
    table.play("damage a 5").play("a odds task might difficulty 4")
    assert table.transcript == [
        "Effort 0: cost 0, difficulty 4, target 12, 45%.",
        "Effort 1: cost 3, difficulty 3, target 9, 60%.",
        "Effort 2: cost 5, difficulty 2, target 6, 75%. Empties Might: impaired.",
        "Effort 3: cost 7, difficulty 1, target 3, 90%. Only 5 Might left.",
    ]
