//! The prover of wins by threats.
