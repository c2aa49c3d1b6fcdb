"""The three contracts of the interval perceptron, with the references that guard `impl`."""
