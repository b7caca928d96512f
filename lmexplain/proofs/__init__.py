"""Where the formulas come from: proofs as data, and the checker that verifies every line."""
