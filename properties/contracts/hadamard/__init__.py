"""The `hadamard` contract, for a constructor and for a matrix file."""
