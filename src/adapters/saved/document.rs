//! A game in the form in which Noughts writes it to a file.

use super::error::Cause;
use super::exchange::{SYMBOLS, Transcript, psq, sgf};
use super::format::Format;
use super::game::SavedGame;
use super::json;
use crate::domain::{BoardSize, Ending, Player, Rules};

pub(super) enum Document {
    Json(Box<SavedGame>),
    Psq(Transcript),
    Sgf(Transcript),
}

impl Document {
    pub(super) fn json(saved: &SavedGame) -> Self {
        Self::Json(Box::new(saved.clone()))
    }

    /// Fails if the format cannot hold the game's board, players or moves.
    pub(super) fn new(saved: &SavedGame, format: Format) -> Result<Self, Cause> {
        match format {
            Format::Json => Ok(Self::json(saved)),
            Format::Psq => psq::transcribe(saved).map(Self::Psq),
            Format::Sgf => sgf::transcribe(saved).map(Self::Sgf),
        }
        .map_err(|unfit| Cause::Unfit(format.name(), unfit))
    }

    /// The game in this text, if Noughts wrote it. Another program's file may hold comments,
    /// variations or times, so it counts only if writing its game gives the very same text.
    pub(super) fn recognise(text: &str) -> Option<Self> {
        let document = match Format::of_signature(text)? {
            Format::Json => return json::read(text).ok().map(|saved| Self::Json(Box::new(saved))),
            Format::Psq => Self::Psq(psq::read(text).ok()?.transcript),
            Format::Sgf => {
                Self::Sgf(sgf::read(text.as_bytes(), BoardSize::default(), 0).ok()?.0?.transcript)
            }
        };
        (document.text() == text).then_some(document)
    }

    /// The game, if this is in Noughts's own format.
    pub(super) fn saved(&self) -> Option<&SavedGame> {
        match self {
            Self::Json(saved) => Some(saved),
            Self::Psq(_) | Self::Sgf(_) => None,
        }
    }

    pub(super) fn text(&self) -> String {
        match self {
            Self::Json(saved) => json::write(saved),
            Self::Psq(transcript) => psq::write(transcript),
            Self::Sgf(transcript) => sgf::write(transcript),
        }
    }

    /// Whether `later` holds all that this does, so that nothing is lost by replacing it.
    pub(super) fn leads_to(&self, later: &Self) -> bool {
        match (self, later) {
            (Self::Json(old), Self::Json(new)) => old.leads_to(new),
            (Self::Psq(old), Self::Psq(new)) | (Self::Sgf(old), Self::Sgf(new)) => {
                old.leads_to(new)
            }
            _ => false,
        }
    }

    /// A notice for each thing about the game that this does not record.
    pub(super) fn omissions(&self, saved: &SavedGame) -> Vec<String> {
        let (format, transcript) = match self {
            Self::Json(_) => return Vec::new(),
            Self::Psq(transcript) => (Format::Psq, transcript),
            Self::Sgf(transcript) => (Format::Sgf, transcript),
        };
        let flags = rule_flags(saved.game.rules());
        let rule = (transcript.rule.is_none() && !flags.is_empty())
            .then(|| format!("the rule, so open it with {flags}"));
        let result = match (format, saved.game.ending()) {
            (Format::Psq, Some(_)) => Some("the result of a game that was cut short".into()),
            (_, Some(Ending::Forfeit { .. })) => Some("the reason for the forfeit".into()),
            _ => None,
        };
        let symbols = (!saved.players.iter().map(Player::symbol).eq(SYMBOLS))
            .then(|| format!("the symbols, so the first player will be {}", SYMBOLS[0]));
        let omitted = [rule, result, symbols].into_iter().flatten();
        omitted.map(|what| format!("{} does not record {what}", format.name())).collect()
    }
}

/// How the rules differ from five or more in a row, which is what a reader of such files expects.
fn rule_flags(rules: Rules) -> String {
    let flags = [
        (rules.win_length() != 5).then(|| format!("--win {}", rules.win_length())),
        rules.is_exact().then(|| "--exact".into()),
        rules.has_gravity().then(|| "--gravity".into()),
        rules.is_renju().then(|| "--renju".into()),
    ];
    flags.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
