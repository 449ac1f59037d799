"""Stat blocks with class levels, as the NPC Codex prints them."""

import re
import zlib


def npc(
    career,
    *,
    level=6,
    melee="longsword +9/+4 (1d8+3/19-20)",
    attacks="",
    qualities="",
    aura="",
    feats="",
    gear="",
    defenses="",
    kind="N Medium humanoid (human)",
    ac="12, touch 12, flat-footed 10 (+2 Dex)",
    scores="Str 16, Dex 14, Con 14, Int 10, Wis 14, Cha 16",
):
    """It has 50 hit points, base attack +6, and saves of +6, +4 and +4."""
    lines = [
        "XP 1,200",
        career and f"Human {career} {level}",
        kind,
        "Init +2; Senses Perception +2",
        aura and f"Aura {aura}",
        "DEFENSE",
        f"AC {ac}",
        f"hp 50 ({level}d10+12)",
        "Fort +6, Ref +4, Will +4",
        defenses,
        "OFFENSE",
        "Speed 30 ft.",
        f"Melee {melee}",
        attacks and f"Special Attacks {attacks}",
        "STATISTICS",
        scores,
        "Base Atk +6; CMB +9; CMD 21",
        feats and f"Feats {feats}",
        qualities and f"SQ {qualities}",
        gear and f"Gear {gear}",
    ]
    text = "\n".join(filter(None, lines))
    mark = "".join(chr(ord("a") + int(digit)) for digit in str(zlib.crc32(text.encode())))
    return f"Hero {mark.title()} CR 4\n{text}"


def facing(game, first, second="dummy", how="alert"):
    """It is the turn of A, whose foe is B. The dummy has AC 10 and 200 hit points."""
    game.add("a", first, "side party named A")
    game.add("b", second, "side foes named B")
    return game.start(how)


def attack_bonuses(game):
    rolls = (re.search(r" attacks .*: \d+ ([+−]) (\d+) =", line) for line in game.transcript)
    return [int(roll[2]) * (1 if roll[1] == "+" else -1) for roll in rolls if roll]


def damage_taken(game):
    return [int(taken[1]) for line in game.transcript if (taken := re.search(r" takes (\d+) ", line))]


def said(game, words):
    return any(words in line for line in game.transcript)
