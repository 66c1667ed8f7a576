//! Replays a saved game at the console: asks the viewer where to go, and shows that position.

use std::io::Write;
use std::str::FromStr;

pub use crate::app::replay::Timeline;
use crate::domain::{
    Exit, Input, InputSource, Message, OutputSink, Player, PortError, Prompt, SessionState,
};

/// Shows the game in `record` on `output`, from its start. At each position, `next_step` is given
/// the number of moves shown, and says where to go.
///
/// # Errors
/// If `next_step` or `output` fails.
pub fn replay(
    record: &SessionState,
    mut next_step: impl FnMut(usize) -> Result<Step, PortError>,
    mut output: impl OutputSink,
) -> Result<(), PortError> {
    let mut timeline = Timeline::new(record.clone());
    timeline.seek_before_ending(0);
    output.emit(&Message::GameStarted, &with_labels_as_names(timeline.state())?)?;
    loop {
        if timeline.is_at_end() {
            show_result(&mut timeline, &mut output)?;
        }
        let shown = timeline.shown();
        match next_step(shown)? {
            Step::Stop => break,
            Step::Next => {
                let Some(&cell) = record.game().moves().get(shown) else { break };
                let (player, choices) =
                    (timeline.game().to_move(), timeline.state().choices().len());
                timeline.seek_before_ending(shown + 1);
                show_move(
                    &Message::Moved { player, cell },
                    timeline.state(),
                    choices,
                    &mut output,
                )?;
            }
            Step::Back => jump(&mut timeline, shown.saturating_sub(1), &mut output)?,
            Step::To(count) => jump(&mut timeline, count, &mut output)?,
        }
    }
    output.emit(&Message::Goodbye(Exit::Completed), timeline.state())
}

/// Shows the latest move of `state`, and then any choice after the first `choices_shown`.
fn show_move(
    moved: &Message,
    state: &SessionState,
    choices_shown: usize,
    output: &mut impl OutputSink,
) -> Result<(), PortError> {
    let (earlier, new) = state.choices().split_at(choices_shown);
    if new.is_empty() {
        return output.emit(moved, state);
    }
    let mut state = state.clone();
    state.set_choices(earlier.to_vec());
    output.emit(moved, &state)?;
    for &choice in new {
        let Ok(player) = state.choose(choice) else { break };
        output.emit(&Message::Chose { player, choice }, &state)?;
    }
    Ok(())
}

/// Shows the position after `count` moves.
fn jump(
    timeline: &mut Timeline,
    count: usize,
    output: &mut impl OutputSink,
) -> Result<(), PortError> {
    timeline.seek_before_ending(count);
    let notice = format!("After move {} of {}", timeline.shown(), timeline.move_count());
    output.emit(&Message::Notice(notice), timeline.state())?;
    output.emit(&Message::Board(None), timeline.state())
}

/// As in live play, a resignation or a forfeit takes effect only after the last board is drawn.
fn show_result(timeline: &mut Timeline, output: &mut impl OutputSink) -> Result<(), PortError> {
    timeline.apply_ending();
    let result = match timeline.game().outcome() {
        Some(outcome) => Message::GameOver(outcome.clone()),
        None => Message::Notice("The game stops here, unfinished".into()),
    };
    output.emit(&result, timeline.state())
}

/// A copy of `record` in which each player is named by their label, which is how a replay
/// introduces them.
fn with_labels_as_names(record: &SessionState) -> Result<SessionState, PortError> {
    let named = |player: &Player| Player::human(player.symbol()).with_name(player.label());
    let players = record.players().iter().map(named).collect();
    let state = SessionState::new(record.game().clone(), players)
        .map_err(|error| PortError::Failed(error.into()))?;
    Ok(state.with_notation(record.notation()).with_club(record.club().clone()))
}

/// Asks the viewer where to go from the position after `shown` moves, until the answer is a
/// [`Step`]. The end of input is [`Step::Stop`].
///
/// # Errors
/// If `keyboard` or `screen` fails.
pub fn ask_step(
    record: &SessionState,
    shown: usize,
    keyboard: &mut impl InputSource,
    mut screen: impl Write,
) -> Result<Step, PortError> {
    let total = record.game().moves().len();
    let enter_does = match shown < total {
        true => format!("shows move {} of {total}", shown + 1),
        false => "leaves".into(),
    };
    loop {
        write!(screen, "Enter {enter_does}, b goes back, a number jumps, q stops: ")?;
        screen.flush()?;
        // No `Prompt` stands for this question, and the console's reader ignores the prompt.
        let answer = keyboard.read(Prompt::PlayAgain, record)?;
        if answer == Input::End {
            writeln!(screen)?;
            return Ok(Step::Stop);
        }
        match answer.text().map(str::parse) {
            Some(Ok(step)) => return Ok(step),
            _ => writeln!(screen, "Press Enter, or type b, a number from 0 to {total}, end or q")?,
        }
    }
}

/// Where the viewer wants to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// One move forward. After the last move, this ends the replay.
    Next,
    /// One move back.
    Back,
    /// To the position after this number of moves, or to the last one if the game is shorter.
    To(usize),
    /// Out of the replay.
    Stop,
}

impl FromStr for Step {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        Ok(match text.trim().to_lowercase().as_str() {
            "" | "n" | "next" | "redo" => Self::Next,
            "b" | "back" | "undo" => Self::Back,
            "s" | "start" => Self::To(0),
            "e" | "end" => Self::To(usize::MAX),
            "q" | "quit" | "exit" => Self::Stop,
            number => Self::To(number.parse().or(Err(()))?),
        })
    }
}
