"""Standings, rivalries and records: the queries, and the values that they return."""
