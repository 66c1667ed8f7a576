//! The lines that `help` lists.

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

    /// The command's name, such as `view`. It makes a stable key for a translation of the line.
    pub fn command(&self) -> &str {
        self.words().next().unwrap_or_default()
    }

    /// What to type.
    pub fn usage(&self) -> &str {
        &self.usage
    }

    /// What it does.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// The first word of each spelling. A usage such as `quit, q` has two spellings.
    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        self.spellings().map(|spelling| first_word(spelling).0)
    }

    /// This line without the spellings that `earlier` lines have too, or `None` if none is left.
    pub(in crate::domain) fn without_spellings_of(&self, earlier: &[Self]) -> Option<Self> {
        let is_free = |spelling: &&str| {
            let mut taken = earlier.iter().flat_map(Self::spellings);
            !taken.any(|other| fixed_words(other).eq(fixed_words(spelling)))
        };
        let left: Vec<_> = self.spellings().filter(is_free).collect();
        (!left.is_empty()).then(|| Self::new(left.join(", "), self.summary.clone()))
    }

    fn spellings(&self) -> impl Iterator<Item = &str> {
        self.usage.split(", ")
    }
}

/// The words before the first argument. An argument is written in capitals, as in `view ROW COL`.
fn fixed_words(spelling: &str) -> impl Iterator<Item = String> {
    let (command, rest) = first_word(spelling);
    let rest = rest.split_whitespace().take_while(|word| !word.contains(char::is_uppercase));
    [command].into_iter().chain(rest).map(str::to_lowercase)
}
