//! A program's command line, and why it may fail to start. It is never passed to a shell.

use std::error::Error;
use std::fmt;
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};
use std::process::Command;

use crate::adapters::text::printable;

/// Characters that `shlex` treats specially, but that are ordinary here: `#` everywhere, and `\` on
/// Windows. Each is paired with a Unicode noncharacter that masks it while the words are split.
const COMMENT: (&str, &str) = ("#", "\u{fdd0}");
const BACKSLASH: (&str, &str) = ("\\", "\u{fdd1}");
const LITERALS: &[(&str, &str)] = if cfg!(windows) { &[COMMENT, BACKSLASH] } else { &[COMMENT] };

/// A program, its arguments, and where it runs.
#[derive(Clone, Debug)]
pub(crate) struct BotCommand {
    program: String,
    arguments: Vec<String>,
    /// The folder that relative paths start from. `None` means our own working directory.
    base_folder: Option<PathBuf>,
    runs_in_own_folder: bool,
    environment: &'static [(&'static str, &'static str)],
}

impl BotCommand {
    pub(crate) fn parse(command: &str) -> Result<Self, BotError> {
        let mut words =
            split_words(command, LITERALS).ok_or(BotError(Cause::OpenQuote))?.into_iter();
        let program = words.next().ok_or(BotError(Cause::Empty))?;
        Ok(Self {
            program,
            arguments: words.collect(),
            base_folder: None,
            runs_in_own_folder: false,
            environment: &[],
        })
    }

    /// Runs the text `script` with `python3`, and passes it `argument`.
    pub(super) fn python(script: &str, argument: &str) -> Self {
        Self {
            program: "python3".into(),
            // Output is unbuffered, and no `__pycache__` is left in the user's folders.
            arguments: ["-u", "-B", "-c", script, argument].map(Into::into).into(),
            base_folder: None,
            runs_in_own_folder: false,
            // With a fixed hash seed, a set has the same order in every run.
            environment: &[("PYTHONUTF8", "1"), ("PYTHONHASHSEED", "0")],
        }
    }

    /// Makes the command run as if it had been typed in `base_folder`.
    pub(crate) fn in_folder(self, base_folder: Option<&Path>) -> Self {
        Self { base_folder: base_folder.map(Into::into), ..self }
    }

    /// Makes the program run in the folder that holds it. This does nothing if the command has
    /// arguments, because they may be relative paths.
    pub(crate) fn in_own_folder(self) -> Self {
        Self { runs_in_own_folder: self.arguments.is_empty(), ..self }
    }

    pub(super) fn spawn_error(&self, error: io::Error) -> BotError {
        BotError(Cause::Spawn(self.program.clone(), error))
    }

    pub(super) fn to_command(&self) -> io::Result<Command> {
        let file = self.program_path()?;
        let mut command = Command::new(file.as_deref().unwrap_or(Path::new(&self.program)));
        let own_folder = file.as_deref().filter(|_| self.runs_in_own_folder).and_then(Path::parent);
        if let Some(folder) = own_folder.or(self.base_folder.as_deref()) {
            command.current_dir(folder);
        }
        command.args(&self.arguments).envs(self.environment.iter().copied());
        Ok(command)
    }

    /// The program's absolute path, or `None` if the system should search `PATH` for it. A relative
    /// path will not do: systems differ on whether it starts from our working directory or the
    /// child's.
    fn program_path(&self) -> io::Result<Option<PathBuf>> {
        let file = self.base_folder.clone().unwrap_or_default().join(&self.program);
        let is_path =
            self.program.contains(path::is_separator) || (cfg!(windows) && file.is_file());
        is_path.then(|| path::absolute(file)).transpose()
    }
}

/// The file that `text` names. Spaces need no quotes, but may have them as in a command.
pub(super) fn file_name(text: &str) -> String {
    let text = text.trim();
    match split_words(text, LITERALS).as_deref() {
        Some([word]) if text.starts_with(['"', '\'']) => word.clone(),
        _ => text.into(),
    }
}

/// Splits `command` by a shell's quoting rules. Returns `None` if a quote is not closed.
fn split_words(command: &str, literals: &[(&str, &str)]) -> Option<Vec<String>> {
    let mut masked = command.to_owned();
    for (literal, mask) in literals {
        masked = masked.replace(literal, mask);
    }
    let mut words = shlex::split(&masked)?;
    for word in &mut words {
        for (literal, mask) in literals {
            *word = word.replace(mask, literal);
        }
    }
    Some(words)
}

/// Why a bot or an engine could not be started. Its [`source`](Error::source) is the system's
/// error, if there was one.
///
/// ```
/// use noughts::adapters::BotStrategy;
/// use std::{error::Error, io};
///
/// let error = BotStrategy::start("./missing", |_| ()).unwrap_err();
/// let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>());
/// assert_eq!(cause.map(io::Error::kind), Some(io::ErrorKind::NotFound));
/// ```
#[derive(Debug)]
pub struct BotError(Cause);

#[derive(Debug)]
enum Cause {
    Empty,
    OpenQuote,
    Spawn(String, io::Error),
    UnreadableAgent(String, io::Error),
}

impl BotError {
    pub(super) fn unreadable_agent(file: &str, error: io::Error) -> Self {
        Self(Cause::UnreadableAgent(file.into(), error))
    }
}

impl fmt::Display for BotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::Empty => f.write_str("a bot needs a command, as in bot:python3 my_bot.py"),
            Cause::OpenQuote => f.write_str("the bot's command has a quote that is not closed"),
            Cause::UnreadableAgent(file, error) => {
                write!(f, "cannot read the agent {}: {error}", printable(file))
            }
            Cause::Spawn(program, error) => {
                let advice = match error.kind() {
                    ErrorKind::NotFound => "; check the spelling, and that it is installed",
                    ErrorKind::PermissionDenied => "; make it executable, or name its interpreter",
                    _ => "",
                };
                write!(f, "cannot start the bot {}: {error}{advice}", printable(program))
            }
        }
    }
}

impl Error for BotError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match &self.0 {
            Cause::Spawn(_, error) | Cause::UnreadableAgent(_, error) => Some(error),
            Cause::Empty | Cause::OpenQuote => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hash_starts_no_comment() {
        let words = split_words("python3 #1.py '#2' a#b #", LITERALS).unwrap();
        assert_eq!(words, ["python3", "#1.py", "#2", "a#b", "#"]);
    }

    #[test]
    fn on_windows_a_backslash_is_part_of_a_path() {
        let command = r#"C:\bots\my.exe "C:\My Bots\" \\host\share"#;
        let words = split_words(command, &[COMMENT, BACKSLASH]).unwrap();
        assert_eq!(words, [r"C:\bots\my.exe", r"C:\My Bots\", r"\\host\share"]);
    }

    #[test]
    fn elsewhere_a_backslash_escapes() {
        assert_eq!(split_words(r"./my\ bot \#1", &[COMMENT]).unwrap(), ["./my bot", "#1"]);
    }
}
