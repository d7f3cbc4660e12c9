"""Warnings about what is allowed, but is rarely what was meant. Each module is one check."""

from itertools import islice

from rulesdsl.check.lints import near_miss, no_extends, replaced_rule, stale_when, unread
from rulesdsl.check.lints.survey import Survey
from rulesdsl.check.rules import Rulebook

_MOST_OF_A_KIND = 50


def lint(rulebook: Rulebook) -> None:
    survey = Survey(rulebook)
    for module in (near_miss, no_extends, replaced_rule, stale_when, unread):
        survey.context.report.add(*islice(module.check(survey), _MOST_OF_A_KIND))
