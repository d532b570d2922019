"""Exact odds of a rule: each statement runs over a table of every state that can reach it."""
