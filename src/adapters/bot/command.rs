//! A command line, split into words and never given to a shell.

use std::io;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use super::error::{BotError, Cause};

/// What a shell would act on and a command here keeps, each with the noncharacter that stands in
/// for it while the words are split.
const COMMENT: (&str, &str) = ("#", "\u{fdd0}");
const BACKSLASH: (&str, &str) = ("\\", "\u{fdd1}");
const LITERALS: &[(&str, &str)] = if cfg!(windows) { &[COMMENT, BACKSLASH] } else { &[COMMENT] };

/// A program, its arguments, and where it runs.
#[derive(Clone, Debug)]
pub(crate) struct BotCommand {
    program: String,
    arguments: Vec<String>,
    /// What relative paths start from, if not our own folder.
    base: Option<PathBuf>,
    runs_at_home: bool,
}

impl BotCommand {
    pub(crate) fn parse(command: &str) -> Result<Self, BotError> {
        let mut words = split(command, LITERALS).ok_or(BotError(Cause::OpenQuote))?.into_iter();
        let program = words.next().ok_or(BotError(Cause::Empty))?;
        Ok(Self { program, arguments: words.collect(), base: None, runs_at_home: false })
    }

    /// Runs as if it were typed in this folder.
    pub(crate) fn in_folder(self, base: Option<&Path>) -> Self {
        Self { base: base.map(Into::into), ..self }
    }

    /// Runs in the program's own folder, unless there are arguments, which may be relative paths.
    pub(crate) fn at_home(self) -> Self {
        Self { runs_at_home: self.arguments.is_empty(), ..self }
    }

    pub(super) fn cannot_start(&self, error: io::Error) -> BotError {
        BotError(Cause::Spawn(self.program.clone(), error))
    }

    pub(super) fn prepare(&self) -> io::Result<Command> {
        let file = self.file()?;
        let mut command = Command::new(file.as_deref().unwrap_or(Path::new(&self.program)));
        let home = file.as_deref().filter(|_| self.runs_at_home).and_then(Path::parent);
        if let Some(folder) = home.or(self.base.as_deref()) {
            command.current_dir(folder);
        }
        command.args(&self.arguments);
        Ok(command)
    }

    /// The program's whole path, unless the system is to search for it. Systems differ on which
    /// folder a relative one would start from.
    fn file(&self) -> io::Result<Option<PathBuf>> {
        let file = self.base.clone().unwrap_or_default().join(&self.program);
        let is_path = self.program.contains(path::is_separator) || cfg!(windows) && file.is_file();
        is_path.then(|| path::absolute(file)).transpose()
    }
}

fn split(command: &str, literals: &[(&str, &str)]) -> Option<Vec<String>> {
    let hide = |text: String, (literal, mask): &(&str, &str)| text.replace(literal, mask);
    let show = |text: String, (literal, mask): &(&str, &str)| text.replace(mask, literal);
    let words = shlex::split(&literals.iter().fold(command.to_owned(), hide))?;
    Some(words.into_iter().map(|word| literals.iter().fold(word, show)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hash_starts_no_comment() {
        let words = split("python3 #1.py '#2' a#b #", LITERALS).unwrap();
        assert_eq!(words, ["python3", "#1.py", "#2", "a#b", "#"]);
    }

    #[test]
    fn on_windows_a_backslash_is_part_of_a_path() {
        let command = r#"C:\bots\my.exe "C:\My Bots\" \\host\share"#;
        let words = split(command, &[COMMENT, BACKSLASH]).unwrap();
        assert_eq!(words, [r"C:\bots\my.exe", r"C:\My Bots\", r"\\host\share"]);
    }

    #[test]
    fn elsewhere_a_backslash_escapes() {
        assert_eq!(split(r"./my\ bot \#1", &[COMMENT]).unwrap(), ["./my bot", "#1"]);
    }
}
