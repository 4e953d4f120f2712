"""Dice, boxes, rule sets, house rules and the card. Pure and immutable."""

from .boxes import Box
from .card import BoxScore, Card, Totals
from .dice import FACES, Dice, all_alike, check_dice
from .house_rules import rule_set
from .refused import Reason, Refused
from .rule_sets import MOST_DICE, RULE_SETS, RuleSet
