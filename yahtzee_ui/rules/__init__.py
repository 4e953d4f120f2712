"""Dice, boxes, rule sets and the card. Pure and immutable."""

from .boxes import Box
from .card import Card, Entry, Totals
from .dice import DICE, FACES, ROLLS_A_TURN, Dice, check_dice, five_alike
from .refused import Reason, Refused
from .rule_sets import RULE_SETS, RuleSet, rule_set

__all__ = [
    "DICE",
    "FACES",
    "ROLLS_A_TURN",
    "RULE_SETS",
    "Box",
    "Card",
    "Dice",
    "Entry",
    "Reason",
    "Refused",
    "RuleSet",
    "Totals",
    "check_dice",
    "five_alike",
    "rule_set",
]
