"""Sections, names, types and lints: builds the Program from a merged tree."""
