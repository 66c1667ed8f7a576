use crate::domain::first_word;

/// A row's entry in the list of commands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HelpLine {
    usage: String,
    summary: String,
}

impl HelpLine {
    pub(in crate::domain) fn new(usage: String, summary: String) -> Self {
        Self { usage, summary }
    }

    /// What to type.
    pub fn usage(&self) -> &str {
        &self.usage
    }

    /// What it does.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// The word that starts each spelling.
    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        self.spellings().map(|spelling| first_word(spelling).0)
    }

    /// The line without the spellings that earlier rows have taken over, if any is left.
    pub(in crate::domain) fn after(&self, earlier: &[Self]) -> Option<Self> {
        let is_free = |spelling: &&str| {
            let mut taken = earlier.iter().flat_map(Self::spellings);
            !taken.any(|other| literal(other).eq(literal(spelling)))
        };
        let left: Vec<_> = self.spellings().filter(is_free).collect();
        (!left.is_empty()).then(|| Self::new(left.join(", "), self.summary.clone()))
    }

    fn spellings(&self) -> impl Iterator<Item = &str> {
        self.usage.split(", ")
    }
}

/// The words that are typed as they stand: those before an argument, which is in capitals.
fn literal(spelling: &str) -> impl Iterator<Item = String> {
    let (command, rest) = first_word(spelling);
    let rest = rest.split_whitespace().take_while(|word| !word.contains(char::is_uppercase));
    [command].into_iter().chain(rest).map(str::to_lowercase)
}
