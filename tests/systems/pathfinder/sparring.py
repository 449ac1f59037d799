"""Small stat blocks made to order, and readers of the log."""

import re
import zlib


def block(
    melee="longsword +9/+4 (1d8+3/19-20)",
    *,
    ranged="",
    feats="",
    gear="",
    defenses="",
    attacks="",
    qualities="",
    skills="",
    kind="Medium humanoid (human)",
    career="",
    ac="12, touch 12, flat-footed 10 (+2 Dex)",
    scores="Str 16, Dex 14, Con 12, Int 10, Wis 14, Cha 10",
):
    """A fighter with 6 Hit Dice, 50 hit points and base attack +6."""
    lines = [
        "Sparrer CR 4",
        "XP 1,200",
        career,
        f"N {kind}",
        "Init +2; Senses Perception +2",
        "DEFENSE",
        f"AC {ac}",
        "hp 50 (6d10+17)",
        "Fort +6, Ref +4, Will +4",
        defenses,
        "OFFENSE",
        "Speed 30 ft.",
        melee and f"Melee {melee}",
        ranged and f"Ranged {ranged}",
        attacks and f"Special Attacks {attacks}",
        "STATISTICS",
        scores,
        "Base Atk +6; CMB +9; CMD 21",
        feats and f"Feats {feats}",
        skills and f"Skills {skills}",
        qualities and f"SQ {qualities}",
        gear and f"Gear {gear}",
    ]
    return "\n".join(filter(None, lines)).replace("Sparrer", f"Sparrer {_mark(lines)}")


def _mark(lines):
    """Different blocks need different names in the library."""
    return "".join(chr(ord("a") + int(digit)) for digit in str(zlib.crc32("".join(lines).encode()))).title()


def duel(game, first, second="dummy", how="alert"):
    """It is the turn of A, whose foe is B. The dummy has AC 10 and 200 hit points, and never strikes back."""
    game.add("a", first, "side party named A")
    game.add("b", second, "side foes named B")
    return game.start(how)


def bonuses(game):
    """The bonus of each attack roll in the last script."""
    rolls = (re.search(r" attacks .*: \d+ ([+−]) (\d+) =", line) for line in game.transcript)
    return [int(roll[2]) * (1 if roll[1] == "+" else -1) for roll in rolls if roll]


def damages(game):
    return [int(taken[1]) for line in game.transcript if (taken := re.search(r" takes (\d+) ", line))]


def swing(game, command, die=2, d20=10):
    """Play with every d20 and every damage die showing one face. Return the attack bonuses and the damage."""
    queues = [f"dice d{sides} {f'{min(die, sides)} ' * 12}" for sides in (3, 4, 6, 8, 10, 12)]
    game.play("\n".join(["dice clear", f"dice d20 {f'{d20} ' * 12}", *queues, command]))
    return bonuses(game), damages(game)
