/// What is wrong with a file, and on which line, counted from 1.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub(crate) struct Damage {
    line: usize,
    cause: String,
}

impl Damage {
    pub(super) fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }
}
