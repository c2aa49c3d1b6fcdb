"""Machine-checked proofs, errata and property tests for two papers on perceptrons."""
