"""The interval perceptron: weight i is the interval with centre u[i] and radius v[i]²."""
