"""The `transform` contract: f(x) multiplies x by a Hadamard matrix, of which nothing is assumed.

The matrix is first learnt from probes (`probes`, `observer`). Every other input is then one whose
exact product follows from what was learnt (`matrix`, `inputs`, `products`).
"""
