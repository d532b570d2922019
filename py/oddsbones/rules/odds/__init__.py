"""Exact odds of a rule: each statement runs once over all the states that can reach it."""
