"""Properties of the interval perceptron."""
