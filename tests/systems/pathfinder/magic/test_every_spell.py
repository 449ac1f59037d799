from roundkeeper.systems.pathfinder.content.spells import Automation, automations, spells

# A spell may be meant for one kind of creature, so these are tried in turn.
KINDS = ("humanoid", "animal", "undead", "plant", "outsider (evil, extraplanar)", "construct")
# Their effect is over at once, or needs a dying victim.
MOMENTARY = ["rusting grasp", "telekinesis", "death knell", "delayed blast fireball", "gust of wind", "implosion"]
SUBJECT = """
    Subject {number} CR 1
    NE Medium {kind}
    Init +0; Senses Perception +0
    AC 10, touch 10, flat-footed 10
    hp 40 (1d8+35)
    Fort +0, Ref +0, Will +0
    Speed 30 ft.
    Str 10, Dex 10, Con 30, Int {wits}, Wis 10, Cha 10
    Base Atk +0; CMB +0; CMD 10
"""


def command_for(name, facts, subject):
    automation = automations().get(name, Automation())
    if automation.summons:
        return f'force mage cast "{name}" summon "Subject 0"'
    aim = "" if facts.range == "personal" or automation.teleports else subject
    return f'force mage cast "{name}" {aim} cl 9 dc 40 total 30'


def traces_of(name, fight):
    effects = [effect for creature in fight.order for effect in creature.effects if effect.kind == "spell"]
    return [each for each in (*effects, *fight.zones) if each.cause and each.cause.name == name]


def test_every_spell_can_be_cast_and_one_with_a_duration_leaves_a_timed_trace(game):
    game.add("mage", "tower_mage", "side party")
    subjects = ["mage"]
    for number, kind in enumerate(KINDS):
        block = SUBJECT.format(number=number, kind=kind, wits=2 if kind == "animal" else 10)
        game.add(f"s{number}", block, "side foes")
        subjects.insert(-1, f"s{number}")
    game.add("pet", SUBJECT.format(number="Pet", kind="animal", wits=2), "side party")
    subjects.append("pet")
    game.play("dice d20" + " 2" * 8)
    traceless, untimed = [], []
    for name, facts in spells().items():
        for subject in subjects:
            traces = traces_of(name, game.play(command_for(name, facts, subject)).campaign.state)
            game.play("undo")
            if traces or facts.lasts == "instant":
                break
        else:
            traceless.append(name)
        is_timed = facts.lasts not in ("instant", "permanent", "special", "concentration")
        if is_timed and traces and not any(each.ends for each in traces):
            untimed.append(name)
    assert len(spells()) == 623
    assert set(traceless) <= set(MOMENTARY)
    assert untimed == []
