"""Contracts that hold anyone's implementation against `spec`. The way in is `checks`.

Nothing is imported here, because the child process that runs a target must start quickly.
"""
