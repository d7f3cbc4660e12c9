"""Batches of games, statistics, the cluster and the report."""
