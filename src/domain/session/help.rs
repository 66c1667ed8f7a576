/// A row's entry in the list of commands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HelpLine {
    pub(in crate::domain) usage: String,
    pub(in crate::domain) summary: String,
}

impl HelpLine {
    /// What to type.
    pub fn usage(&self) -> &str {
        &self.usage
    }

    /// What it does.
    pub fn summary(&self) -> &str {
        &self.summary
    }
}
