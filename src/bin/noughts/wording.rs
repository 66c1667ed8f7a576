//! Words the library's errors and notices in terms of flags. The library returns them as data,
//! because only this program knows what its flags are called.

use std::path::Path;

use anyhow::anyhow;
use noughts::internal::play::SetupError;
use noughts::internal::rules::{InvalidChoice, MergeError, RecordedRule, RuleChoice, RuleOption};
use noughts::internal::saved::{Notice, Omission, OpenError};
use noughts::internal::{counted, printable};
use noughts::{OpeningError, OpeningRule, Rules, RulesError, SeatingError};

use crate::failure::BadFlag;

/// Names the rule flags that cannot go together.
pub fn invalid_choice(InvalidChoice { choice, cause }: InvalidChoice) -> BadFlag {
    if choice.win.is_some() && matches!(cause, RulesError::WinLength { .. }) {
        return BadFlag::new("--win", cause);
    }
    BadFlag::new(&flags_of_choice(choice).join(" with "), cause)
}

fn flags_of_choice(choice: RuleChoice) -> Vec<String> {
    let flags = [
        choice.preset.map(|preset| format!("--game {}", preset.name())),
        choice.renju.then(|| "--renju".into()),
        choice.gravity.then(|| "--gravity".into()),
        choice.board.map(|board| format!("--board {board}")),
        choice.win.map(|length| format!("--win {length}")),
        choice.exact.then(|| "--exact".into()),
    ];
    flags.into_iter().flatten().collect()
}

/// Why the file at `path` gives no game. The error is a [`BadFlag`] if a flag is at fault.
pub fn open_error(error: OpenError, path: &Path) -> anyhow::Error {
    let file = printable(&path.to_string_lossy());
    match error {
        OpenError::Unreadable(cause) => anyhow!("{file}: {cause}"),
        OpenError::Unplayable { cause, missing_option } => {
            let advice = match missing_option {
                Some(RuleOption::Exact) => {
                    "; if a longer line does not win in this game, add --exact"
                }
                Some(RuleOption::Gravity) => "; add --game connect4 or --gravity",
                _ => "",
            };
            anyhow!("{file}: {cause}{advice}")
        }
        OpenError::Rules(MergeError::Invalid(invalid)) => {
            BadFlag::from_message(format!("{file}: {}", invalid_choice(invalid))).into()
        }
        OpenError::Rules(MergeError::Conflict(option, recorded)) => {
            let (flag, recorded) = (flag_of_option(option), recorded_in_words(recorded));
            let message = format!("{flag} cannot be used with {file}, which records {recorded}");
            BadFlag::from_message(message).into()
        }
        OpenError::NoSuchGame { number, game_count } => {
            let cause = format!("{file} holds only {}", counted(game_count, "game"));
            BadFlag::new(&format!("--index {number}"), cause).into()
        }
    }
}

fn flag_of_option(option: RuleOption) -> String {
    match option {
        RuleOption::Preset(preset) => format!("--game {}", preset.name()),
        RuleOption::Board => "--board".into(),
        RuleOption::Win => "--win".into(),
        RuleOption::Exact => "--exact".into(),
        RuleOption::Gravity => "--gravity".into(),
        RuleOption::Renju => "--renju".into(),
    }
}

fn recorded_in_words(recorded: RecordedRule) -> String {
    match recorded {
        RecordedRule::Board(board) => format!("the board {board}"),
        RecordedRule::Play(rules) if rules.is_renju() => "renju".into(),
        RecordedRule::Play(rules) => {
            let length = rules.win_length();
            let line = if rules.is_exact() {
                format!("exactly {length}")
            } else {
                format!("{length} or more")
            };
            let other = if rules.has_gravity() { "gravity" } else { "no other rule" };
            format!("{line} in a row, with {other}")
        }
    }
}

/// A notice about the file at `path`, with the flag that acts on it, if there is one.
pub fn notice(notice: &Notice, path: &Path) -> String {
    let advice = match notice {
        Notice::FirstOfSeveral { .. } => "; --index N picks another",
        Notice::RenjuTournament => "; --renju opens it under that rule",
        Notice::UnknownRule(_) => ", so the rule flags give it",
        _ => "",
    };
    format!("{}: {notice}{advice}", printable(&path.to_string_lossy()))
}

/// What a format left out. If that is the board or the rule, this adds the flags that restore it.
pub fn omission(omission: &Omission) -> String {
    if let Some(board) = omission.board() {
        return format!("{omission}, so open it with --board {board}");
    }
    match omission.rules() {
        Some(rules) => format!("{omission}, so open it with {}", flags_to_reopen(rules).join(" ")),
        None => omission.to_string(),
    }
}

/// The flags that give `rules` to a file that records none. Without flags, five or more win.
fn flags_to_reopen(rules: Rules) -> Vec<String> {
    let flags = [
        (rules.win_length() != 5).then(|| format!("--win {}", rules.win_length())),
        rules.is_exact().then(|| "--exact".into()),
        rules.has_gravity().then(|| "--gravity".into()),
        rules.is_renju().then(|| "--renju".into()),
    ];
    flags.into_iter().flatten().collect()
}

/// Why the game cannot be opened by `rule`.
pub fn opening_error(rule: OpeningRule, cause: OpeningError) -> BadFlag {
    let advice = match cause {
        OpeningError::WinLength | OpeningError::Unbounded => ", as with --game gomoku",
        _ => "",
    };
    BadFlag::new(&format!("--opening-rule {}", rule.name()), format!("{cause}{advice}"))
}

/// Why the players cannot be seated. `loaded_from` is the file that was given to `--load`.
pub fn setup_error(error: SetupError, loaded_from: Option<&Path>) -> anyhow::Error {
    let file = loaded_from.map(|path| format!("{}: ", path.display())).unwrap_or_default();
    match error {
        SetupError::Players(cause) => BadFlag::new("--player", cause).into(),
        SetupError::UnknownFirst { wanted, symbols } => {
            let (cause, symbols) = (SeatingError::NoSuchSymbol(wanted), symbols.join(", "));
            BadFlag::new("--first", format!("{cause}; choose {symbols} or alternate")).into()
        }
        SetupError::UnknownNamed { wanted, symbols } => {
            let (cause, symbols) = (SeatingError::NoSuchSymbol(wanted), symbols.join(", "));
            BadFlag::new("--name", format!("{cause}; the symbols are {symbols}")).into()
        }
        SetupError::NamedTwice { symbol } => {
            BadFlag::new("--name", format!("{symbol} is named twice")).into()
        }
        SetupError::FirstIsRecorded { symbol } => {
            BadFlag::new("--first", format!("{symbol} went first in the game from --load")).into()
        }
        SetupError::UnknownKind { symbol, cause } => anyhow!("{file}player {symbol}: {cause}"),
        SetupError::ProgramInFile { symbol } => anyhow!(
            "{file}{symbol} is a bot, and loading never starts a program; \
             give every seat again with --player SYMBOL=KIND"
        ),
        SetupError::CannotPlay { symbol, cause } => {
            // Only a Gomocup engine is limited to some rules.
            let advice = "as with --game gomoku or --game renju";
            BadFlag::from_message(format!("player {symbol}: {cause}, {advice}")).into()
        }
        SetupError::Opening { rule, cause } => opening_error(rule, cause).into(),
        SetupError::Start(cause) => cause.into(),
    }
}
