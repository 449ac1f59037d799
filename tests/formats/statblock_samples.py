"""Creatures written for these tests."""

from roundkeeper.systems.pathfinder.formats.statblock import read_blocks

HOUND = """\
Marl Hound CR 2
XP 600
NE Medium magical beast (earth)
Init +2; Senses darkvision 60 ft., scent; Perception +7
DEFENSE
AC 14, touch 12, flat-footed 12 (+2 Dex, +2 natural)
hp 22 (3d10+6)
Fort +5, Ref +5, Will –1
DR 5/cold iron or good; Immune poison; Resist acid 5, fire 10; SR 13
OFFENSE
Speed 40 ft., burrow 10 ft.
Melee bite +6 (1d6+3/19–20 plus trip), 2 claws +6 (1d4+3)
STATISTICS
Str 16, Dex 14, Con 15, Int —, Wis 7, Cha 6
Base Atk +3; CMB +6; CMD 18 (22 vs. trip)
Feats Iron Will, Skill Focus (Perception)
Skills Climb +7, Stealth +6
"""

ABBESS = """\
Abbess of the Weir CR 4
XP 1,200
Female half-elf cleric of the Tide 4/arcane trickster 1
LN Medium humanoid (elf, human)
Init +0; Senses low-light vision; Perception +5
Aura calm waters (10 ft., DC 15)
DEFENSE
AC 16, touch 10, flat-footed 16 (+6 armor; +2 deflection vs. evil)
hp 31 (5 HD; 4d8+1d6+7); fast healing 1
Fort +5, Ref +2, Will +8; +2 vs. enchantments, +4 vs. poison
Defensive Abilities channel resistance +4; DR 2/—
Weaknesses vulnerability to fire
OFFENSE
Speed 30 ft. (20 ft. in armor), fly 15 ft. (poor)
Melee +1 trident +5 (1d8+2) or mwk dagger +5 (1d4+1/19–20)
Ranged sling +3 (1d4+1)
Space 5 ft.; Reach 5 ft. (10 ft. with trident)
Special Attacks channel positive energy 4/day (DC 12, 2d6), sneak attack +1d6
Domain Spell-Like Abilities (CL 4th; concentration +7)
6/day—icicle (1d6+2 cold)
Cleric Spells Prepared (CL 4th; concentration +7)
2nd—extended bless, fog cloudD, hold person (2, DC 15)
1st—command (DC 14), obscuring mistD, shield of faith
0 (at will)—guidance, light
D domain spell; Domains Law, Water
TACTICS
During Combat The abbess keeps a fog cloud between herself and any archers.
Base Statistics Without her blessing, the abbess has AC 15, touch 9, flat-footed 15; hp 26; Fort +4; Str 10.
STATISTICS
Str 12, Dex 10, Con 12, Int 10, Wis 17, Cha 13
Base Atk +3; CMB +4 (+6 bull rush or trip); CMD 14 (can't be tripped)
Feats Extend Spell, Spell Focus (enchantment, conjuration), ToughnessB
Skills Knowledge (nature, religion) +6, Swim +2 (+6 in rivers); Racial Modifiers +2 Perception
Languages Aquan, Common; telepathy 30 ft.
SQ armor training 1, elf blood
Combat Gear potions of haste (2), wand of shield (CL 1st, 20 charges); Other Gear sling with 10 bullets, 1,100 gp
ECOLOGY
Environment any river
SPECIAL ABILITIES
Calm Waters (Su) Water near the abbess lies still, whatever the weather may be doing elsewhere.
Speed of the Stream (Ex) She swims downstream at twice her speed.
"""


def one(text):
    reading = read_blocks(text)
    assert reading.failures == []
    (profile,) = reading.profiles
    return profile


def hound_with(old, new):
    assert old in HOUND
    return one(HOUND.replace(old, new))
