"""Yang et al., A modified learning algorithm for interval perceptrons with interval weights."""
