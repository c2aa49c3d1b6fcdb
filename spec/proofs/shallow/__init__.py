"""Proofs of the claims in `spec.shallow`, in files of the same names."""
