"""The odds of a rule that has choices or rerolls, under the best play."""
