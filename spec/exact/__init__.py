"""Exact evaluation of statements on rational instances. No float is accepted."""
