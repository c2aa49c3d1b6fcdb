"""Hadamard matrices, perceptrons and the lower bounds on shallow networks."""
