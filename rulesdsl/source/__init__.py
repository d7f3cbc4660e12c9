"""Bytes to a positioned tree; finding rulesets by name; merging layers."""
