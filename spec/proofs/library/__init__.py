"""Lemmas on sums and inequalities that belong to neither paper."""
