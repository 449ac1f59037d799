"""Dice notation, rolling and exact odds. Nothing here knows any game."""

from roundkeeper.dice.notation import parse
from roundkeeper.dice.odds import Odds, odds
from roundkeeper.dice.rolling import Die, Draw, Roll, drawing_from, roll
from roundkeeper.dice.tree import DiceError, Expression

__all__ = ["DiceError", "Die", "Draw", "Expression", "Odds", "Roll", "drawing_from", "odds", "parse", "roll"]
