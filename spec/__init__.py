"""What is true: the statements, their exact evaluation and their proofs."""
