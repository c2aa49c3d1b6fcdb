"""Proofs of the claims in `spec.interval`, in files of the same names."""
