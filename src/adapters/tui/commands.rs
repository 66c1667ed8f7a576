//! The commands that the full screen adds to a session.

use super::setup_menu;
use crate::adapters::CapturedOutput;
use crate::adapters::hint::hint_command;
use crate::adapters::saved::move_list::{is_letter_list, play_list};
use crate::adapters::strategies::ExpertStrategy;
use crate::domain::{
    Club, CommandRow, Effect, Input, KeywordWithText, Message, OpeningStep, PlayerId, Prompt,
    Rejection, Seat, SessionBuilder, SessionState, Validator, Verdict,
};

/// `from N INPUT` gives a move or `hint` to the position after N moves.
pub(super) const FROM_COMMAND: &str = "from";

/// Readies a session for the full screen. This adds the screen's commands, and keeps the session
/// open at the end of a game between AIs.
pub fn prepare(builder: SessionBuilder) -> SessionBuilder {
    builder
        .add_command(setup_menu::command())
        .add_command(CommandRow::new(KeywordWithText::new(FROM_COMMAND), from_earlier_position))
        .add_command(CommandRow::new(LetterList, play_letter_list))
        .attended()
}

/// A hint leaves the finished game as it is. A move starts a new game from the earlier position.
fn from_earlier_position(text: String, state: &SessionState) -> Result<Vec<Effect>, Rejection> {
    let misuse = || Rejection::Other("Step back through a finished game with the , key".into());
    let (count, input) = text.split_once(' ').ok_or_else(misuse)?;
    let mut earlier = state.clone();
    earlier.game_mut().rewind(count.parse().or(Err(misuse()))?);
    earlier.fit_choices(state.choices());

    let mut effects = Vec::new();
    for message in try_input(input, &earlier).ok_or_else(misuse)?.messages() {
        match message {
            Message::Rejected(rejection) => return Err(rejection.clone()),
            Message::Suggestion { cell, reason } => {
                effects.push(Effect::Suggest { cell: *cell, reason: reason.clone() });
            }
            Message::Moved { cell, .. } => effects.push(Effect::Play(*cell)),
            _ => {}
        }
    }
    if matches!(effects.first(), Some(Effect::Play(_))) {
        if !are_humans_moves(effects.len(), &earlier) {
            let advice = match are_humans_moves(1, &earlier) && earlier.opening_step().is_some() {
                true => "That list goes past a choice of colour. Play the stones one by one",
                false => "The computer moves here. Press , or . to reach your own turn",
            };
            return Err(Rejection::Other(advice.into()));
        }
        effects.insert(0, Effect::Resume(Box::new(earlier.game().clone())));
    }
    Ok(effects)
}

/// Whether humans make each of the next `count` moves, and no choice comes between them.
fn are_humans_moves(count: usize, state: &SessionState) -> bool {
    let is_human = |player: PlayerId| state.players()[player.index()].is_human();
    match state.opening_step() {
        Some(OpeningStep::Place { left }) => count <= left && is_human(state.actor()),
        Some(OpeningStep::Choose { .. }) => false,
        None => state.game().turn_order().take(count).all(is_human),
    }
}

/// What a session at `state` says to `input`, with a human in every seat. Asking a second session
/// gives the usual hints and rejections, and leaves the real one untouched.
fn try_input(input: &str, state: &SessionState) -> Option<CapturedOutput> {
    let mut builder = SessionBuilder::resume(state.game().clone())
        .with_notation(state.notation())
        .with_budget(state.budget().clone())
        .add_command(hint_command(ExpertStrategy::default()))
        .add_command(CommandRow::new(LetterList, play_letter_list));
    // A hint needs the opening. A list of moves must get past its choices, to be refused as a whole.
    if input.eq_ignore_ascii_case("hint") {
        builder = builder.with_club(Club { clock: None, opening: state.opening().cloned() });
    }
    for player in state.players() {
        let seat = player.name().map_or_else(Seat::human, |name| Seat::human().with_name(name));
        builder = builder.add_player(player.symbol(), seat);
    }
    let mut session = builder.build((), CapturedOutput::new()).ok()?;
    session.submit(input).ok()?;
    Some(session.into_ports().1)
}

/// Accepts two or more moves in letter notation, such as `h8i9j7`.
struct LetterList;

impl Validator for LetterList {
    type Command = String;

    fn validate(&self, input: &Input, _: Prompt, _: &SessionState) -> Verdict<String> {
        match input.text() {
            Some(text) if is_letter_list(text) && text.matches(char::is_alphabetic).count() > 1 => {
                Verdict::Accept(text.into())
            }
            _ => Verdict::NotMine,
        }
    }
}

/// Plays the whole list or, if a move is illegal, none of it.
fn play_letter_list(list: String, state: &SessionState) -> Result<Vec<Effect>, Rejection> {
    let mut game = state.game().clone();
    play_list(&mut game, &list)
        .map_err(|error| Rejection::Other(format!("The list was not played: {error}")))?;
    let added = &game.moves()[state.game().moves().len()..];
    if are_humans_moves(added.len(), state) {
        Ok(added.iter().copied().map(Effect::Play).collect())
    } else {
        // Nobody may move for an AI, so the list is taken as a position to go on from. Any swap
        // that it passes counts as declined.
        Ok(vec![Effect::Resume(Box::new(game))])
    }
}

#[cfg(test)]
mod tests {
    use super::prepare;
    use crate::adapters::{CapturedOutput, ScriptedInput, ScriptedStrategy};
    use crate::domain::{Notation, Rules, Seat, SessionBuilder};

    /// The number of moves at the end, and the transcript, of a game against an AI.
    fn against_an_ai(lines: &[&str]) -> (usize, String) {
        let mut session = prepare(SessionBuilder::new(Rules::default()))
            .with_notation(Notation::Letters)
            .add_player("X", Seat::human())
            .add_player("O", Seat::ai("scripted", ScriptedStrategy::new([(2, 3), (2, 3)])))
            .build(ScriptedInput::new(lines.iter().copied()), CapturedOutput::new())
            .unwrap();
        session.run().unwrap();
        (session.state().game().moves().len(), session.output().transcript().into())
    }

    #[test]
    fn a_list_moves_for_an_ai_too() {
        assert_eq!(against_an_ai(&["a1b1a2b2"]).0, 4);
    }

    #[test]
    fn play_goes_on_only_from_a_humans_turn() {
        let (moves, transcript) = against_an_ai(&["a1b1a2b2a3", "from 3 c3"]);
        assert_eq!(moves, 5);
        assert!(transcript.contains("The computer moves here"));
        assert_eq!(against_an_ai(&["a1b1a2b2a3", "from 2 c3"]).0, 4);
    }
}
