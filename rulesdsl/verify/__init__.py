"""Tests a ruleset: its scenarios, and the search for errors and exploits that `validate` makes."""
