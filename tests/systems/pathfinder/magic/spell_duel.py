"""Ada casting at Bo, for the spells that harm and heal."""

BLOCK = """
    {name} CR 5
    XP 1,600
    {kind}
    Init +0; Senses Perception +0
    DEFENSE
    AC 10, touch 10, flat-footed 10
    hp 400 ({hd}d8+300)
    Fort +0, Ref +0, Will +0
    OFFENSE
    Speed 30 ft.
    Melee club +0 (1d6)
    STATISTICS
    Str 10, Dex 10, Con {con}, Int {mind}, Wis 10, Cha 10
    Base Atk +0; CMB +0; CMD 10
"""
HUMAN, UNDEAD = "N Medium humanoid (human)", "NE Medium undead"
# Every save is at +0 against DC 15, and every touch at +0 against AC 10.
FAILS, SAVES, HITS = "d20 2", "d20 19", "d20 15"


def add(game, who, kind=HUMAN, hd=10, options="", mind=10):
    con = "—" if "undead" in kind or "construct" in kind else 10
    game.add(who, BLOCK.format(name=who.title(), kind=kind, hd=hd, con=con, mind=mind), options)


def meet(game, kind=HUMAN, hd=10, side="foes", mind=10):
    """The caster is Ada, and the target is Bo."""
    add(game, "ada", options="side party")
    add(game, "bo", kind, hd, f"side {side}", mind)
    game.play("opportunities bo never")


def cast(game, spell, cl, *dice, aim="bo"):
    """A die given one face, as in "d6 3", shows it every time, so that a missing cap cannot hide."""
    for die, *faces in map(str.split, dice):
        game.play(f"dice {die} {' '.join(faces * 60 if len(faces) == 1 else faces)}")
    game.play(f'force ada cast "{spell}" {aim} cl {cl} dc 15')


def lost(game, who="bo"):
    return game[who]["max_hp"] - game[who]["hp"]


def rounds(game, who="bo"):
    return [effect.get("rounds") for effect in game[who]["effects"]]


def said(game, words):
    return any(words in line for line in game.transcript)
