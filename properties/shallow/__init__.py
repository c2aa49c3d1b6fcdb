"""Properties of Hadamard matrices, perceptrons and their networks."""
