//! What a review says, in the same words on a terminal and on a page.

use crate::adapters::text::{counted, printable};
use crate::adapters::view::tactics::reason;
use crate::adapters::view::wording::{
    display_name, move_in_words, move_name, outlook_in_words, rules_in_words,
};
use crate::app::review::{HOPELESS, IN_THE_GAME, Mark, Review, ReviewedMove, TurningPointKind};
use crate::domain::{Cell, Distance, Outlook, PlayerId};

impl ReviewedMove {
    /// `62%` for an estimate, and `win`, `draw` or `loss` for a proof.
    pub(crate) fn score(&self) -> String {
        match self.appraisal.played.as_ref().map(|played| played.outlook) {
            Some(Outlook::Estimate(percent)) => format!("{percent}%"),
            proved @ Some(_) => value_name(proved).into(),
            None => String::new(),
        }
    }
}

impl Review<'_> {
    /// What is wrong with a move, or else what it does.
    pub(crate) fn comment(&self, moved: &ReviewedMove) -> Option<String> {
        use Outlook::{Draw, Estimate, Loss, Win};

        let better = moved.appraisal.better.as_ref();
        let at_once = better.is_some_and(|line| line.outlook == Win(Distance::Exactly(1)));
        let win = if at_once { "a win in one" } else { "a win" };
        let Some(better) = moved.remedy() else {
            return at_once.then(|| format!("misses {win}, but still wins")).or(moved.does.clone());
        };
        let Some(played) = &moved.appraisal.played else { return Some(format!("missed {win}")) };
        let loses = || {
            let reply = played.moves().get(1).map(|&reply| format!(", to {}", self.name(reply)));
            outlook_in_words(played.outlook) + &reply.unwrap_or_default()
        };
        let but = moved.does.as_ref().map(|does| format!("{does}, but ")).unwrap_or_default();
        Some(match (better.outlook, played.outlook) {
            (Win(_), Draw) => format!("gave away {win}, and only draws"),
            (Win(_), Loss(_)) => format!("gave away {win}, and {}", loses()),
            (Win(_), Estimate(percent)) => format!("passed up {win} for an estimated {percent}%"),
            (Draw, Loss(_)) => format!("gave away a draw, and {}", loses()),
            (_, Loss(_)) => but + &loses(),
            (_, Draw) => but + "only draws",
            _ => format!("{but}seems to {}", setback(better.percent(), played.percent())),
        })
    }

    /// `15x15 board, 5 in a row, 27 moves`.
    pub(crate) fn subject(&self) -> String {
        let rules = rules_in_words(self.state.game().rules());
        format!("{rules}, {}", counted(self.moves.len(), "move"))
    }

    /// A player's symbol, with the name if there is one: `Ada (X)`.
    pub(crate) fn who(&self, player: PlayerId) -> String {
        let symbol = self.state.symbol(player);
        printable(&match self.state.players().get(player.index()).and_then(display_name) {
            Some(name) => format!("{name} ({symbol})"),
            None => symbol.to_owned(),
        })
    }

    /// The better move, what it does and where it leads: `h9 blocks a four, and …`.
    pub(crate) fn advice(&self, moved: &ReviewedMove) -> Option<String> {
        let better = moved.remedy()?;
        let reason = reason(moved.better_does.as_deref(), better.outlook);
        Some(format!("{} {reason}", self.name(better.cell())))
    }

    /// Where the game turned, or that it never did.
    pub(crate) fn verdict(&self) -> String {
        let Some(turn) = self.turn else { return self.without_a_turn().into() };
        let moved = &self.moves[turn.index];
        let verb = match turn.kind {
            TurningPointKind::Lost => "lost the game",
            TurningPointKind::SeemsLost => "seems to have lost the game",
            TurningPointKind::Slid => "lost little by little, and seems to have slipped most",
            TurningPointKind::Swing => "gave away most",
        };
        let (who, cell) = (self.who(moved.player), self.name(moved.cell));
        format!("{who} {verb} at move {}, by playing {cell}", turn.index + 1)
    }

    /// `1 blunder, 2 slips`.
    pub(crate) fn tally(&self, player: PlayerId) -> String {
        let own = self.moves.iter().filter(|moved| moved.player == player);
        let count = |mark| own.clone().filter(|moved| moved.mark == Some(mark)).count();
        let (blunders, slips) = (count(Mark::Blunder), count(Mark::Slip));
        format!("{}, {}", counted(blunders, "blunder"), counted(slips, "slip"))
    }

    fn without_a_turn(&self) -> &'static str {
        if self.moves.is_empty() {
            "There is no move to review"
        } else if !self.is_scored() {
            "With three or more players there is no one best play, so only a missed win is marked"
        } else if self.moves.iter().any(|moved| moved.mark.is_some()) {
            "The loser was never given a chance"
        } else if self.moves.iter().all(|moved| moved.appraisal.is_proved()) {
            "Every move kept the best result on offer"
        } else {
            "No move was seen to give much away"
        }
    }

    /// A move inside a sentence, where a column's bare number would not read as one.
    fn name(&self, cell: Cell) -> String {
        match self.state.game().rules().has_gravity() {
            true => move_in_words(cell, self.state),
            false => move_name(cell, self.state),
        }
    }
}

/// A fall in the expected score, in words that follow `seems to`.
fn setback(before: u8, after: u8) -> &'static str {
    const AHEAD: u8 = 100 - IN_THE_GAME;
    match (before, after) {
        (_, ..HOPELESS) => "lose",
        (..IN_THE_GAME, _) => "make a bad position worse",
        (_, ..IN_THE_GAME) => "hand over the advantage",
        (_, AHEAD..) => "make the win harder",
        (AHEAD.., _) => "let the advantage go",
        _ => "lose ground",
    }
}

/// `win`, `draw` or `loss` if that is proved, and otherwise `unknown`.
pub(crate) fn value_name(outlook: Option<Outlook>) -> &'static str {
    match outlook {
        Some(Outlook::Win(_)) => "win",
        Some(Outlook::Draw) => "draw",
        Some(Outlook::Loss(_)) => "loss",
        Some(Outlook::Estimate(_)) | None => "unknown",
    }
}
