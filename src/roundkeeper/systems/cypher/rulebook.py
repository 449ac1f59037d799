"""The rules in short entries, for looking up at the table."""

from roundkeeper.engine.rulebook import Entry, EntryTable, ShortRulebook
from roundkeeper.engine.totals import Total
from roundkeeper.systems.cypher.planning import effort_cost
from roundkeeper.systems.cypher.rests import RESTS_A_DAY, minutes_for, worded_time
from roundkeeper.systems.cypher.rolls import FACES, Plan
from roundkeeper.systems.cypher.scene import Scene


def _difficulty_row(difficulty: int) -> tuple[str, ...]:
    plan = Plan(purpose="task", stat="might", steps=Total(difficulty))
    return str(difficulty), str(plan.target), f"{5 * sum(plan.outcome(face).success for face in FACES)}%"


_DIFFICULTIES = EntryTable("Targets", ("Difficulty", "Target", "Chance"), tuple(map(_difficulty_row, range(11))))
_EFFORT = EntryTable(
    "Cost before Edge",
    ("Levels", "Hale", "Impaired"),
    tuple((str(n), *(str(effort_cost(Scene(), n, hurt).value) for hurt in (False, True))) for n in range(1, 7)),
)
_RESTS = EntryTable(
    "Time",
    ("Rest", "Alone", "With those before it"),
    tuple(
        (str(used + 1), worded_time(minutes_for(Scene(), used, 1)), worded_time(minutes_for(Scene(), 0, used + 1)))
        for used in range(RESTS_A_DAY)
    ),
)
_HIGH_ROLLS = EntryTable(
    "The bare die",
    ("Die", "Attack", "Other task"),
    (
        ("1", "Free intrusion", "Free intrusion"),
        ("17", "+1 damage", ""),
        ("18", "+2 damage", ""),
        ("19", "+3 damage", "Minor effect"),
        ("20", "+4 damage, points back", "Major effect, points back"),
    ),
)

RULEBOOK = ShortRulebook(
    (
        Entry(
            "Difficulty",
            "Only players roll. A task succeeds if a d20 reaches three times its difficulty, after skill, assets and "
            "Effort have lowered that. At 0 it succeeds unrolled. If even a 20 with its bonuses falls short, it "
            "fails unrolled and costs nothing.",
            ("ID task STAT difficulty N", "ID odds task STAT difficulty N", "announce party STAT difficulty N"),
            (_DIFFICULTIES,),
            ("Skills", "Assets", "Effort", "Special rolls"),
        ),
        Entry(
            "Skills",
            "Training lowers the difficulty by 1 and specialization by 2. A task names a skill from the sheet, or "
            "just says trained or specialized. Initiative, running, healing and the three defenses (such as speed "
            "defense) apply unasked, as does a weapon's skill.",
            ("ID task STAT difficulty N skill NAME", "skill ID NAME trained"),
            see=("Difficulty", "Advancement"),
        ),
        Entry(
            "Assets",
            "Each asset lowers the difficulty by 1, and two count at most. Fitting tools, a light weapon on an "
            "attack, a more skilled helper and some abilities are assets.",
            ("ID task STAT difficulty N assets N", "asset ID NAME for SKILL"),
            see=("Helping", "Rerolls"),
        ),
        Entry(
            "Effort",
            "A level of Effort lowers the difficulty by 1, or adds 3 to an attack's damage. Both uses count toward "
            "the limit on the sheet. The task's pool pays, and may be spent to 0 but no further.",
            ("ID task STAT difficulty N effort N", "ID attack FOE STAT damage N damage-effort N"),
            (_EFFORT,),
            ("Edge", "Damage track"),
        ),
        Entry(
            "Edge",
            "Add an ability's cost to the cost of Effort, then take off the paying pool's Edge, once. The cost "
            "never falls below 0.",
            see=("Effort", "Abilities"),
        ),
        Entry(
            "Abilities",
            "An ability may cost pool points, on top of any Effort. Within a task it can add assets or damage. Used "
            "by itself it can heal, ease somebody's next task, or allow another task this round.",
            ("ID task STAT difficulty N using NAME", "ID task STAT difficulty N cost N", "ID use NAME on TARGET"),
            see=("Edge", "Traits"),
        ),
        Entry(
            "Special rolls",
            "These read the bare die. A natural 17 to 20 counts only on a success. A natural 1 brings an intrusion, "
            "but can still succeed with bonuses.",
            tables=(_HIGH_ROLLS,),
            see=("Effects", "Intrusions", "Damage track"),
        ),
        Entry(
            "Effects",
            "A 19 on anything but an attack gives a minor effect: finish faster, +1 on the next task involving a "
            "target, or one more round of something. A 20 gives a major effect: an asset on that next task, a "
            "doubled duration, or an opponent's lost turn. Choose before the character's next task.",
            ("ID effect bonus against FOE", "ID effect asset against FOE", "ID effect impress FOE"),
            see=("Special rolls",),
        ),
        Entry(
            "Intrusions",
            "The GM brings in a complication. The player accepts it and gains a brownie point, or pays one to refuse "
            "it. After a natural 1 it earns nothing and cannot be refused.",
            ("intrude ID", "intrude ID accept", "intrude ID refuse"),
            see=("Brownie points",),
        ),
        Entry(
            "Retries",
            "Trying a failed task again takes at least one level of Effort, which eases it as usual. The GM may "
            "forbid it. A fresh attack or defense is no retry, and neither is a reroll.",
            ("ID task STAT difficulty N retry effort 1", "no-retry ID"),
            see=("Rerolls",),
        ),
        Entry(
            "Helping",
            "A helper who is more skilled than the one acting is an asset. Any other adds 1 to the roll, and these "
            "add up. Helping is the helper's task for the round.",
            ("ID task STAT difficulty N helper ID", "ID task STAT difficulty N helped trained"),
            see=("Assets",),
        ),
        Entry(
            "Movement",
            "Up to 10 feet is part of another task. Up to 50 is a task, with no roll unless the GM sets a "
            "difficulty. Up to 100 is a Speed task of difficulty 4.",
            ("ID move FEET",),
            see=("Rounds",),
        ),
        Entry(
            "Rounds",
            "In an encounter a character performs one task a round, unless an ability allows more. Defending does "
            "not use it. Outside an encounter nothing is counted.",
            ("start", "next", "end"),
            see=("Initiative",),
        ),
        Entry(
            "Initiative",
            "Each character tries a Speed task against the highest level among the opponents. Those who succeed act "
            "before them and the rest after. Within either group, players go in any order.",
            ("start", "ID initiative effort 1", "initiative ID before"),
            see=("Rounds",),
        ),
        Entry(
            "Opponents",
            "An opponent's level is the difficulty of attacking it and of defending against it. It never rolls: a "
            "failed defense takes its fixed damage. Unless given, its health is three times its level, and its "
            "damage is its level.",
            ("add ID level N", "ID attack FOE STAT damage N", "ID defend FOE STAT"),
            see=("Damage",),
        ),
        Entry(
            "Damage",
            "Damage comes off Might, then Speed, then Intellect. Damage aimed at one pool starts there, and the "
            "excess follows the usual order.",
            ("damage ID N", "damage ID N intellect"),
            see=("Armor", "Damage track"),
        ),
        Entry(
            "Armor",
            "Armor comes off all damage, whichever pool it is aimed at. Armor against one kind of damage adds to it "
            "for that kind.",
            ("armor ID N against fire", "damage ID N fire"),
            see=("Damage",),
        ),
        Entry(
            "Damage track",
            "With points in every pool a character is hale. One empty pool makes it impaired: each level of Effort "
            "costs 1 more, there are no minor or major effects, and 17 or more adds only 1 damage. With two it is "
            "debilitated, and acts with the same penalties. With three it is dead.",
            ("house debilitated-can-act off",),
            see=("Damage", "Rests"),
        ),
        Entry(
            "Rests",
            "A character has four rests a day, taken in order, alone or stacked. Each restores d6 + tier points, "
            "divided as the player likes. Points that do not fit are lost. Any not yet divided when play moves on go "
            "to the emptiest pools.",
            ("ID rest N STAT...", "ID recover might 3 speed 2", "new-day"),
            (_RESTS,),
            ("Healing",),
        ),
        Entry(
            "Time",
            "A round is six seconds. Rounds and rests move one clock, and effects run out by it. Characters "
            "rest side by side until somebody tries a task. In a night's rest the wounded take every rest that they "
            "have left, and then a new day begins.",
            ("pass 10 minutes", "rest", "condition ID NAME 1 hour"),
            see=("Rests",),
        ),
        Entry(
            "Secrets",
            "A hidden opponent is on no player's phone until it is revealed. A secret check is rolled for the players: "
            "it costs nothing, brings no effect or intrusion, and cannot be rerolled.",
            ("add ID level N hidden", "reveal ID", "check party STAT difficulty N secret"),
        ),
        Entry(
            "Healing",
            "Medical skill and abilities heal too. The house rules give no figures, so this one is Roundkeeper's: "
            "treating somebody is an Intellect task that restores as many points as its difficulty. It works "
            "once for each patient until a new day; after a failure, another try is a retry.",
            ("ID treat PATIENT STAT difficulty N", "ID use NAME on TARGET", "heal ID N STAT"),
            see=("Rests",),
        ),
        Entry(
            "Brownie points",
            "A player nominated by another gains two, and passes one to any other player. An accepted intrusion "
            "earns one. One buys a reroll, or the refusal of an intrusion.",
            ("nominate ID shares OTHER", "ID nominate OTHER"),
            see=("Intrusions", "Rerolls"),
        ),
        Entry(
            "Rerolls",
            "A brownie point rolls the last roll again with one more asset, even a third. Further rerolls add no "
            "more. Nothing is paid again, and the better outcome stands. The chance ends when the turn passes.",
            ("ID reroll",),
            see=("Brownie points",),
        ),
        Entry(
            "Advancement",
            "The group earns XP. For 4 XP each, once a tier: 4 pool points, 1 Edge, 1 Effort, or a step in a "
            "non-combat skill. All four raise the tier. Tier and Effort stop at 6.",
            ("xp N", "ID advance pools might 4", "ID advance edge STAT", "ID advance effort", "ID advance skill NAME"),
        ),
        Entry(
            "Traits",
            "Descriptors, distinctions, races and roles are the table's own. Each grants skills, assets, abilities, "
            "weapons or Armor. Training from two of them makes a specialist.",
            ("trait role NAME", "traits from FILE", "grant ID TRAIT"),
            see=("Abilities", "Skills"),
        ),
    )
)
