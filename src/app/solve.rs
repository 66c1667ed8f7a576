//! A position's proved value.
