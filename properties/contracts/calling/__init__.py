"""Calling other people's code: array libraries, memory layouts, and the child process."""
