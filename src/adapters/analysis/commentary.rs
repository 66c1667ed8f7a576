//! The phrases of a review, which its text, its JSON and its page all share.

use crate::adapters::text::{counted, printable};
use crate::adapters::view::tactics::{reason, tactic_in_words};
use crate::adapters::view::wording::{
    display_name, move_in_words, move_name, name_beside_board, outlook_in_words, rules_in_words,
    value_name, with_symbol,
};
use crate::app::review::{
    COMPETITIVE_SCORE, HOPELESS_SCORE, Mark, Review, ReviewedMove, TurningPointKind,
};
use crate::domain::{Cell, ColourChoice, Distance, Ending, Outlook, PlayerId, SessionState};

/// A player whose score is at least this has an opponent who is no longer in the game.
const LEADING_SCORE: u8 = 100 - COMPETITIVE_SCORE;

/// The game in brief: `15x15 board, 5 in a row, 27 moves`.
pub(super) fn game_summary(state: &SessionState) -> String {
    let game = state.game();
    format!("{}, {}", rules_in_words(game.rules()), counted(game.moves().len(), "move"))
}

/// Where the game turned, or that it never did. It has no final full stop.
pub(crate) fn verdict(review: &Review, state: &SessionState) -> String {
    let early_end = needless_loss(review, state);
    let Some(turning_point) = review.turning_point() else {
        return early_end.unwrap_or_else(|| verdict_without_turning_point(review).into());
    };
    let reviewed = &review.moves()[turning_point.index];
    let player = name_and_symbol(reviewed.player, state);
    let cell = move_in_sentence(reviewed.cell, state);
    let when = format!("at move {}, by playing {cell}", turning_point.index + 1);
    if let Some(early_end) = early_end {
        return format!("{early_end}. Before that, {player} went wrong {when}");
    }
    let verb = match turning_point.kind {
        TurningPointKind::ProvedLoss => "lost the game",
        TurningPointKind::LikelyLoss => "seems to have lost the game",
        TurningPointKind::GradualLoss => "lost little by little, and seems to have slipped most",
        TurningPointKind::LargestSwing => "gave away most",
    };
    format!("{player} {verb} {when}")
}

/// `X resigned a won game`, if the game was cut short against a player who was still in it.
fn needless_loss(review: &Review, state: &SessionState) -> Option<String> {
    let ending = state.game().ending()?;
    let (loser, last) = (ending.loser()?, review.moves().last()?);
    let outlook = last.played.as_ref()?.outlook();
    let game = match if last.player == loser { outlook } else { outlook.one_ply_earlier() } {
        Outlook::Win(_) => "a won game",
        Outlook::Draw => "a drawn game",
        Outlook::Estimate(LEADING_SCORE..) => "a game that seemed to be going well",
        Outlook::Estimate(COMPETITIVE_SCORE..) => "a game that seemed to be open",
        Outlook::Estimate(_) | Outlook::Loss(_) => return None,
    };
    let verb = match ending {
        Ending::Resignation(_) => "resigned",
        Ending::Forfeit { .. } => "forfeited",
        _ => "ran out of time in",
    };
    Some(format!("{} {verb} {game}", name_and_symbol(loser, state)))
}

fn verdict_without_turning_point(review: &Review) -> &'static str {
    let moves = review.moves();
    if moves.is_empty() {
        "There is no move to review"
    } else if !review.is_scored() {
        "With three or more players there is no one best play, so only a missed win is marked"
    } else if moves.iter().any(|reviewed| reviewed.mark.is_some()) {
        "The loser was never given a chance"
    } else if moves.iter().all(ReviewedMove::is_proved) {
        "Every move kept the best result on offer"
    } else {
        "No move was seen to give much away"
    }
}

/// What is wrong with a marked move. For any other move, what it does, if that has a name.
pub(crate) fn comment(reviewed: &ReviewedMove, state: &SessionState) -> Option<String> {
    use Outlook::{Draw, Estimate, Loss, Win};

    if let Some(comment) = opening_comment(reviewed, state) {
        return Some(comment);
    }
    let tactic = reviewed.tactic.and_then(|tactic| tactic_in_words(tactic, state));
    let missed_win_in_one =
        reviewed.better.as_ref().is_some_and(|line| line.outlook() == Win(Distance::Exactly(1)));
    let a_win = if missed_win_in_one { "a win in one" } else { "a win" };
    let Some(better) = reviewed.advised_line() else {
        return if missed_win_in_one {
            Some(format!("misses {a_win}, but still wins"))
        } else {
            tactic
        };
    };
    let Some(played) = &reviewed.played else { return Some(format!("missed {a_win}")) };

    // As in `loses in 3 moves, to h8`.
    let loses = || {
        let outlook = outlook_in_words(played.outlook());
        match played.moves().get(1) {
            // A bare `to h8` beside the advice to play h8 would seem to contradict it.
            Some(&reply) if reply == better.cell() => format!(
                "{outlook}, to {} taking {} first",
                name_beside_board(PlayerId::new(1 - reviewed.player.index() as u8), state),
                move_in_sentence(reply, state),
            ),
            Some(&reply) => format!("{outlook}, to {}", move_in_sentence(reply, state)),
            None => outlook,
        }
    };
    let tactic_but = tactic.map(|tactic| format!("{tactic}, but ")).unwrap_or_default();
    Some(match (better.outlook(), played.outlook()) {
        (Win(_), Draw) => format!("gave away {a_win}, and only draws"),
        (Win(_), Loss(_)) => format!("gave away {a_win}, and {}", loses()),
        (Win(_), Estimate(percent)) => format!("passed up {a_win} for an estimated {percent}%"),
        (Draw, Loss(_)) => format!("gave away a draw, and {}", loses()),
        (_, Loss(_)) => format!("{tactic_but}{}", loses()),
        (_, Draw) => format!("{tactic_but}only draws"),
        _ => {
            format!("{tactic_but}seems to {}", score_drop_in_words(better.score(), played.score()))
        }
    })
}

/// Who placed a stone of the opening and, after the last one, who took which colour.
fn opening_comment(reviewed: &ReviewedMove, state: &SessionState) -> Option<String> {
    let opening = state.opening()?;
    let index = state.game().moves().iter().position(|&cell| cell == reviewed.cell)?;
    let placed = format!("placed by {}", name_and_symbol(opening.placer(index)?, state));
    let (choice, chooser) = match opening.choices().last() {
        _ if opening.placer(index + 1).is_some() => return Some(placed),
        Some(choice @ ColourChoice::Black) => (choice, PlayerId::FIRST),
        Some(choice @ ColourChoice::White) => (choice, PlayerId::SECOND),
        _ => return Some(placed),
    };
    let score = reviewed.played.as_ref()?.score();
    let score = if reviewed.player == chooser { score } else { 100 - score };
    let doubt = if score < COMPETITIVE_SCORE { ", which seems the worse side" } else { "" };
    Some(format!("{placed}; {} took {}{doubt}", name_and_symbol(chooser, state), choice.name()))
}

/// A drop in the expected score, in words that follow `seems to`.
fn score_drop_in_words(before: u8, after: u8) -> &'static str {
    match (before, after) {
        (_, ..HOPELESS_SCORE) => "lose",
        (..COMPETITIVE_SCORE, _) => "make a bad position worse",
        (_, ..COMPETITIVE_SCORE) => "hand over the advantage",
        (_, LEADING_SCORE..) => "make the win harder",
        (LEADING_SCORE.., _) => "let the advantage go",
        _ => "lose ground",
    }
}

/// For a marked move, the better one with its reason: `h9 blocks a four, and holds the draw`.
pub(crate) fn advice(reviewed: &ReviewedMove, state: &SessionState) -> Option<String> {
    let better = reviewed.advised_line()?;
    let tactic = reviewed.better_tactic.and_then(|tactic| tactic_in_words(tactic, state));
    let reason = reason(tactic.as_deref(), better.outlook());
    Some(format!("{} {reason}", move_in_sentence(better.cell(), state)))
}

/// A move's score: `62%` for an estimate, and `win`, `draw` or `loss` for a proof.
pub(super) fn score_label(reviewed: &ReviewedMove) -> String {
    let Some(played) = &reviewed.played else { return String::new() };
    match played.outlook() {
        Outlook::Estimate(percent) => format!("{percent}%"),
        proved => value_name(Some(proved)).into(),
    }
}

pub(crate) fn mark_symbol(mark: Mark) -> &'static str {
    match mark {
        Mark::Slip => "?",
        Mark::Blunder => "??",
    }
}

/// A player's mistakes: `1 blunder, 2 slips`.
pub(super) fn mistake_counts(review: &Review, player: PlayerId) -> String {
    let blunders = counted(review.count_marks(player, Mark::Blunder), "blunder");
    let slips = counted(review.count_marks(player, Mark::Slip), "slip");
    format!("{blunders}, {slips}")
}

/// `Ada (X)`, or just `X` for a human with no name.
pub(super) fn name_and_symbol(player: PlayerId, state: &SessionState) -> String {
    let symbol = state.symbol(player);
    match state.players().get(player.index()).and_then(display_name) {
        Some(name) => with_symbol(&name, symbol),
        None => printable(symbol),
    }
}

/// A move as it is typed, but `column 4` under gravity, where a bare `4` would not read as a move.
fn move_in_sentence(cell: Cell, state: &SessionState) -> String {
    if state.game().rules().has_gravity() {
        move_in_words(cell, state)
    } else {
        move_name(cell, state)
    }
}
