//! The threat-aware search.
