"""Plain fighters for the tests of tactics: AC 12, 50 hp, longsword +6 (1d8+3), CMB +6, CMD 18, speed 30."""

FIGHTER = {
    "kind": "Medium humanoid (human)",
    "senses": "",
    "ac": "12, touch 12, flat-footed 10 (+2 Dex)",
    "speed": "30 ft.",
    "attacks": "Melee longsword +6 (1d8+3)",
    "more": "",
    "con": "10",
    "wits": "10",
    "cmb": "+6",
    "cmd": "18",
    "feats": "Toughness",
    "skills": "Acrobatics +4, Bluff +5, Heal +5, Intimidate +5, Ride +5",
    "gear": "longsword",
}
BLOCK = """\
{name} CR 2
XP 600
N {kind}
Init +2; Senses {senses}Perception +0
DEFENSE
AC {ac}
hp 50 (3d10+34)
Fort +3, Ref +3, Will +1
OFFENSE
Speed {speed}
{attacks}
{more}
STATISTICS
Str 16, Dex 14, Con {con}, Int {wits}, Wis 10, Cha 10
Base Atk +3; CMB {cmb}; CMD {cmd}
Feats {feats}
Skills {skills}
Gear {gear}
"""
ARCHER = {"attacks": "Ranged longbow +5 (1d8)", "gear": "longbow"}
PIKEMAN = {"attacks": "Melee longspear +6 (1d8+4)", "gear": "longspear"}
BRAWLER = {
    "attacks": "Melee unarmed strike +6 (1d3+3)",
    "cmb": "+6 (+8 grapple)",
    "cmd": "18 (20 vs. grapple)",
    "feats": "Improved Grapple, Improved Unarmed Strike",
    "gear": "rope",
}
BEAST = {
    "kind": "Medium animal",
    "attacks": "Melee bite +6 (1d6+3 plus grab)",
    "wits": "2",
    "cmb": "+6 (+10 grapple)",
    "cmd": "18 (22 vs. trip)",
    "gear": "collar",
}
GIANT = {"kind": "Large humanoid (giant)", "more": "Space 10 ft.; Reach 10 ft."}
HORSE = {
    "kind": "Large animal",
    "speed": "50 ft.",
    "attacks": "Melee 2 hooves +6 (1d4+3)",
    "more": "Space 10 ft.; Reach 5 ft.",
    "gear": "saddle",
}
PARTY = ("ann", "bo", "cy", "horse")


def muster(game, how="alert", **creatures):
    """Start a fight, in the order given. Each value is a square or None, or that with changes to the plain fighter."""
    for who, entry in creatures.items():
        at, changes = entry if isinstance(entry, tuple) else (entry, {})
        side = "party" if who in PARTY else "foes"
        block = BLOCK.format(**FIGHTER | changes, name=who.capitalize())
        game.add(who, block, f"side {side} at {at}" if at else f"side {side}")
    return game.start(how)


def feats(names, base=None):
    return (base or {}) | {"feats": names}


def told(game, words):
    return any(words in line for line in game.transcript)


def asked(game, line):
    """Give a command with somebody there to be asked, and return the options of the question that it stops at."""
    game.attended = True
    game.reply = game.campaign.run(line, attended=True)
    assert game.reply.questions, game.reply.error
    return game.reply.questions[0].options


def answer(game, choice):
    return game.play(f"answer {game.reply.questions[0].id} {choice}")
