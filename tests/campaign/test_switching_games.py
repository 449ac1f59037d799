from roundkeeper import Campaign


def test_each_game_keeps_its_own_table_across_switches_undo_and_a_restart(tmp_path):
    file = tmp_path / "mixed.roundkeeper"
    with Campaign(file) as campaign:
        for line in ("add mira ac 16 hp 12", "damage mira 5", "system cypher", "add eel level 3", "system pathfinder"):
            assert campaign.run(line).ok
    with Campaign(file) as campaign:
        assert {who: each["hp"] for who, each in campaign.view()["creatures"].items()} == {"mira": 7}
        campaign.run("undo")
        assert list(campaign.view()["creatures"]) == ["eel"]
        assert [entry.command for entry in campaign.log(10)] == ["system cypher", "add eel level 3"]
