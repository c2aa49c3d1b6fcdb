"""What a person sees of the contracts: `checks`, matrix files, and the report of `check`."""
