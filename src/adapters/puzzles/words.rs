//! The English of puzzles, for the terminal and the browser alike.
//!
//! Each `state` holds the position in which the solver is to move. It gives the notation and the
//! players' names.

use std::collections::{BTreeMap, BTreeSet};

use super::Tally;
use crate::adapters::text::{closest, counted, quoted};
use crate::adapters::view::tactics::what_it_does;
use crate::adapters::view::wording::{move_in_words, move_name, outlook_in_words, player_name};
use crate::app::puzzle::{
    Goal, HintStage, Judgement, Puzzle, PuzzleHint, Theme, is_solved_exactly,
};
use crate::domain::{Area, Cell, Distance, Notation, Outlook, SessionState};

/// A line of play is cut after this number of moves. The board shows the rest.
const MAX_LISTED_MOVES: usize = 15;

/// What the solver has to do: `Player X to move and win in 3 moves`.
pub fn task(puzzle: &Puzzle, state: &SessionState) -> String {
    let solver = player_name(puzzle.game().to_move(), state);
    match puzzle.goal() {
        Goal::Win if state.game() == puzzle.game() => {
            // A search's line may hold neither the quickest win nor the most stubborn defence.
            let is_sure = is_solved_exactly(puzzle.game()) || puzzle.length() <= 2;
            let about = if is_sure { "" } else { "about " };
            format!("{solver} to move and win in {about}{}", counted(puzzle.length(), "move"))
        }
        Goal::Win => format!("{solver} to move and win"),
        Goal::Save => format!("{solver} to move and save the game"),
    }
}

/// For a puzzle from a mistake, what was played in the game.
pub fn origin(puzzle: &Puzzle, state: &SessionState) -> Option<String> {
    let (number, played) = (puzzle.game().moves().len() + 1, puzzle.played()?);
    Some(format!("In the game, move {number} was {}. Find better.", move_in_words(played, state)))
}

/// What playing `cell` was judged to be, and why.
pub fn judgement(
    puzzle: &Puzzle,
    cell: Cell,
    judgement: &Judgement,
    state: &SessionState,
) -> String {
    let (played, defender) = (move_in_words(cell, state), defender(state));
    match judgement {
        Judgement::Right { reply, outlook, quicker } => {
            let leads = match *outlook {
                Some(Outlook::Win(Distance::Exactly(1))) => "wins".into(),
                Some(outlook) => outlook_in_words(outlook),
                None => "stops the attack: no forced win was found against it".into(),
            };
            let start = match quicker {
                Some(moves) => format!(
                    "Right, but slower: {played} {leads}, and there was a win in {}.",
                    counted(*moves, "move")
                ),
                None => format!("Right: {played} {leads}."),
            };
            match reply {
                Some(reply) => {
                    format!("{start} {defender} plays {}.", move_in_words(*reply, state))
                }
                None => format!("{start} Solved! The theme: {}.", theme_title(puzzle.theme())),
            }
        }
        Judgement::Wrong { outlook, refutation } => {
            let leads = match outlook {
                Outlook::Draw => "only draws".into(),
                _ => outlook_in_words(*outlook),
            };
            let mut after = state.game().clone();
            let answer = refutation.first().filter(|_| after.play(cell).is_ok()).map(|&reply| {
                let does = what_it_does(&mut after, reply, state);
                let does = does.map(|does| format!(", which {does}")).unwrap_or_default();
                format!(" {defender} answers {}{does}.", move_in_words(reply, state))
            });
            let rest = match refutation.get(1..) {
                Some(rest @ [_, ..]) => format!(" Then: {}", line(rest, state)),
                _ => String::new(),
            };
            format!("Wrong: {played} {leads}.{}{rest}", answer.unwrap_or_default())
        }
        Judgement::Unproved => format!(
            "Not proved: the search could not show {played} to be right, or to be wrong. \
             That costs nothing. Try another move."
        ),
    }
}

/// One stage of a hint, or the news that there is none.
pub fn hint(
    puzzle: &Puzzle,
    hint: Option<&PuzzleHint>,
    stage: HintStage,
    state: &SessionState,
) -> String {
    let Some(hint) = hint else { return NOTHING_PROVED.into() };
    match (stage, hint.theme, puzzle.goal()) {
        (HintStage::Idea, Theme::Block, _) => {
            format!("The idea: {} must not get to complete a line.", defender(state))
        }
        (HintStage::Idea, theme, Goal::Win) | (HintStage::Idea, theme @ Theme::WinInOne, _) => {
            format!("The idea: look for {}.", idea(theme))
        }
        (HintStage::Idea, theme, Goal::Save) => {
            format!("The idea: do not allow {}.", idea(theme))
        }
        (HintStage::Area, ..) => format!("The area: look {}.", area_in_words(hint.area, state)),
        (HintStage::Move, ..) => {
            let does = what_it_does(&mut state.game().clone(), hint.cell, state);
            let does = does.map(|does| format!(", which {does}")).unwrap_or_default();
            format!("The move: {}{does}.", move_in_words(hint.cell, state))
        }
    }
}

/// The moves that solve a puzzle, or the news that there are none.
pub fn solution(moves: Option<&[Cell]>, state: &SessionState) -> String {
    moves.map_or(NOTHING_PROVED.into(), |moves| format!("The solution: {}", line(moves, state)))
}

const NOTHING_PROVED: &str = "The search could not prove a move from here.";

/// A theme's name in a sentence.
pub fn theme_title(theme: Theme) -> String {
    match theme {
        Theme::Vcf | Theme::Vct => theme.name().to_uppercase(),
        Theme::FourThree => theme.name().into(),
        _ => theme.name().replace('-', " "),
    }
}

/// What a theme means, in words that follow `look for`.
fn idea(theme: Theme) -> &'static str {
    match theme {
        Theme::WinInOne => "a move that completes a line",
        Theme::Block => "a line that must be blocked",
        Theme::Fork => "a fork, which is two threats at once",
        Theme::StackedThreats => "stacked threats, one right above the other",
        Theme::Zugzwang => "zugzwang, where the only moves left are below a threat",
        Theme::QuietMove => "a quiet move, which threatens nothing yet but prepares the win",
        Theme::OpenFour => "an open four, which can be completed at both ends",
        Theme::DoubleFour => "a double four, which is two fours by one move",
        Theme::FourThree => "a four-three, which is a four and an open three by one move",
        Theme::DoubleThree => "a double three, which is two open threes by one move",
        Theme::Vcf => "a VCF, which is a win by continuous fours",
        Theme::Vct => "a VCT, which is a win by continuous threes and fours",
        Theme::ForbiddenMove => "a four whose only block is a forbidden move",
    }
}

/// The error for `typed` when it is no theme's name. It lists the themes, and suggests the nearest.
pub fn no_such_theme(typed: &str) -> String {
    let names = Theme::ALL.map(Theme::name);
    let guess = closest(typed, names).map(|name| format!(" (did you mean {name}?)"));
    let (typed, guess) = (quoted(typed), guess.unwrap_or_default());
    format!("{typed} is no theme{guess}; choose from {}", names.join(", "))
}

/// Why a round has no puzzle. `found` holds those that `source` has, none of which has the theme
/// and the level that were asked for.
pub fn none_found(source: &str, found: &[Puzzle]) -> String {
    if found.is_empty() {
        return format!("No puzzle: no mistake was proved in {source}.");
    }
    let mut levels = BTreeMap::<Theme, BTreeSet<String>>::new();
    for puzzle in found {
        levels.entry(puzzle.theme()).or_default().insert(puzzle.level().to_string());
    }
    let lines = levels.into_iter().map(|(theme, levels)| {
        format!("\n  {:<17}{}", theme.name(), Vec::from_iter(levels).join(" "))
    });
    let lines: String = lines.collect();
    format!("No puzzle of that kind. These are the themes and levels in {source}:{lines}")
}

/// How a round went: `Solved 7, failed 2, skipped 1.`
pub fn tally(Tally { solved, failed, skipped }: Tally) -> String {
    format!("Solved {solved}, failed {failed}, skipped {skipped}.")
}

fn defender(state: &SessionState) -> String {
    let game = state.game();
    player_name(game.mover_of(game.moves().len() + 1), state)
}

/// Moves as they are typed: `h8 i9 j7`.
fn line(moves: &[Cell], state: &SessionState) -> String {
    let names = moves.iter().take(MAX_LISTED_MOVES).map(|&cell| move_name(cell, state));
    let more = (moves.len() > MAX_LISTED_MOVES).then(|| "…".into());
    names.chain(more).collect::<Vec<_>>().join(" ")
}

/// `in row 2`, `in columns 3 to 5`, or `in columns g to j, rows 7 to 10`.
fn area_in_words(area: Area, state: &SessionState) -> String {
    let (notation, board): (Notation, _) = (state.notation(), state.game().rules().size().area());
    let span = |noun: &str, [first, last]: [String; 2]| match first == last {
        true => format!("{noun} {first}"),
        false => format!("{noun}s {first} to {last}"),
    };
    let corners = [area.top_left(), area.bottom_right()];
    let mut rows = corners.map(|corner| notation.row_label(corner.row, board));
    rows.sort_unstable();
    let rows = span("row", rows.map(|row| row.to_string()));
    let cols = span("column", corners.map(|corner| notation.column_label(corner.col)));
    match (area.rows() == board.rows(), area.cols() == board.cols()) {
        (true, _) => format!("in {cols}"),
        (_, true) => format!("in {rows}"),
        _ => format!("in {cols}, {rows}"),
    }
}
