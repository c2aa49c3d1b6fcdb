"""The `fit` command's work: from a table to a sample, a run, and what is shown of it."""
