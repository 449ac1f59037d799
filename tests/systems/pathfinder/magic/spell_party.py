"""A mage, a pal and whoever joins them, for the spells that change a sheet."""

BLOCK = """
    {name} CR 1
    {kind}
    Init +0; Senses Perception +0
    DEFENSE
    AC 10, touch 10, flat-footed 10
    hp {hp} ({hd}d8)
    Fort +0, Ref +0, Will +0
    OFFENSE
    Speed 30 ft.
    Melee club +0 (1d6) or bite +0 (1d6)
    Ranged sling +0 (1d4)
    STATISTICS
    Str 10, Dex 10, Con 10, Int {mind}, Wis 10, Cha 10
    Base Atk +0; CMB +0; CMD 10
"""


def join(game, who, side="foes", kind="N Medium humanoid (human)", hd=4, hp=200, mind=10):
    """A creature whose every bonus is 0, so that a spell's own figures show."""
    game.add(who, BLOCK.format(name=who.capitalize(), kind=kind, hd=hd, hp=hp, mind=mind), f"side {side}")


def cast(game, spell, rest="", cl=10):
    game.play(f'force mage cast "{spell}" cl {cl} dc 15 {rest}')


def rounds(game, who):
    return max(effect["rounds"] for effect in game[who]["effects"])


def save_bonus(game, who, against):
    return game.play(f"dice d20 10\n{who} save will against {against}").result["total"] - 10


def stats(game, who, names):
    return {name: game.stat(who, name) for name in names}
