"""Kůrková, Constructive lower bounds on model complexity of shallow perceptron networks."""
