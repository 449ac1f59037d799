def test_a_second_wave_is_numbered_on_and_the_table_is_cleared_around_the_party(fight):
    fight.play("add rat level 1 count 2\nadd rat level 1 count 2")
    assert fight["rat4"]["name"] == "Rat 4"
    assert list(fight.play("clear-table keeping party").state["creatures"]) == ["a", "b"]


def test_new_figures_keep_the_wounds(table):
    table.play("damage a 3\ndamage foe 4\nset a might 14 edge speed 2 xp 5\nset foe health 20 level 5")
    a, foe = table["a"], table["foe"]
    assert (a["pools"]["might"], a["max_pools"]["might"], a["edge"]["speed"], a["xp"], a["effort"]) == (11, 14, 2, 5, 3)
    assert (foe["health"], foe["level"], foe["damage"]) == (16, 5, 6)


def test_a_name_of_two_words_makes_an_id_and_a_group_leaves_together(table):
    table.play('add "Mire Eel" level 2 count 2')
    assert table["mire-eel2"]["name"] == "Mire Eel 2"
    assert list(table.play("remove mire-eel").state["creatures"]) == ["a", "b", "foe"]


def test_a_weapon_is_changed_without_saying_its_stat_and_damage_again(table):
    axe = table.play("weapon a axe speed damage 4\nweapon a axe kind fire")["a"]["weapons"]["axe"]
    assert (axe["stat"], axe["damage"], axe["kind"]) == ("speed", 4, "fire")
