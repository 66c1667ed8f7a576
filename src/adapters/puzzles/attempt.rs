//! One puzzle in play, and the command rows through which a session drives it.
//!
//! Both seats of that session are human. The row that judges a move also makes the reply.

use std::cell::RefCell;
use std::rc::Rc;

use super::{state_of, words};
use crate::app::puzzle::{self, HintStage, Judgement, Prover, Puzzle, PuzzleHint};
use crate::domain::{
    Area, Cell, CommandRow, Effect, Game, HelpLine, Input, Keyword, Prompt, Rejection,
    SessionState, Validator, Verdict,
};

type Effects = Result<Vec<Effect>, Rejection>;

pub(super) struct Attempt {
    puzzle: Puzzle,
    prover: Rc<RefCell<Prover>>,
    /// Whether a refutation, or the puzzle's end, stays on show until the solver goes on.
    pauses: bool,
    /// The puzzle's game, with the right moves and their replies so far.
    position: Game,
    phase: Phase,
    /// The latest hint for `position`.
    hint: Option<(HintStage, PuzzleHint)>,
    /// Whether it counts as solved. The first wrong move or the last right one settles that.
    result: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Solving,
    /// The board shows how a wrong move fails.
    Refuted,
    /// The board shows the puzzle's end.
    Finished,
    /// The solver has gone on to the next puzzle.
    Left,
}

impl Attempt {
    pub(super) fn new(puzzle: Puzzle, prover: Rc<RefCell<Prover>>, pauses: bool) -> Self {
        let position = puzzle.game().clone();
        Self { puzzle, prover, pauses, position, phase: Phase::Solving, hint: None, result: None }
    }

    pub(super) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub(super) fn phase(&self) -> Phase {
        self.phase
    }

    pub(super) fn result(&self) -> Option<bool> {
        self.result
    }

    /// The area that the hints have given away.
    pub(super) fn hinted_area(&self) -> Option<Area> {
        match self.hint.filter(|_| self.phase == Phase::Solving)? {
            (HintStage::Idea, _) => None,
            (HintStage::Area, hint) => Some(hint.area),
            (HintStage::Move, hint) => Some(Area::new(hint.cell, hint.cell)),
        }
    }

    fn play(&mut self, cell: Cell, state: &SessionState) -> Effects {
        let judgement =
            puzzle::judge(&mut self.prover.borrow_mut(), &self.puzzle, &self.position, cell)
                .map_err(Rejection::Refused)?;
        let text = words::judgement(&self.puzzle, cell, &judgement, state);
        Ok(match judgement {
            Judgement::Right { reply: Some(reply), .. } => {
                for cell in [cell, reply] {
                    self.position.play(cell).map_err(Rejection::Refused)?;
                }
                self.hint = None;
                self.show(text, [cell, reply], Phase::Solving)
            }
            Judgement::Right { reply: None, .. } => {
                self.result.get_or_insert(true);
                self.show(text, [cell], Phase::Finished)
            }
            Judgement::Wrong { refutation, .. } => {
                self.result.get_or_insert(false);
                self.show(text, [cell].into_iter().chain(refutation), Phase::Refuted)
            }
            Judgement::Unproved => vec![Effect::Say(text)],
        })
    }

    /// Gives the next stage of the hint.
    fn hint(&mut self, state: &SessionState) -> Effects {
        let (mut effects, state) = self.back_to_the_position(state)?;
        // Asking the prover again could give another move than the earlier stages led to.
        let (stage, hint) = match self.hint {
            Some((HintStage::Idea, hint)) => (HintStage::Area, Some(hint)),
            Some((_, hint)) => (HintStage::Move, Some(hint)),
            None => {
                let prover = &mut self.prover.borrow_mut();
                (HintStage::Idea, puzzle::hint(prover, &self.puzzle, &self.position))
            }
        };
        self.hint = hint.map(|hint| (stage, hint));
        if stage == HintStage::Move {
            self.result.get_or_insert(false);
        }
        effects.push(Effect::Say(words::hint(&self.puzzle, hint.as_ref(), stage, &state)));
        Ok(effects)
    }

    fn solution(&mut self, state: &SessionState) -> Effects {
        let (mut effects, state) = self.back_to_the_position(state)?;
        let moves = puzzle::solution(&mut self.prover.borrow_mut(), &self.puzzle, &self.position);
        let text = words::solution(moves.as_deref(), &state);
        match moves {
            Some(moves) => {
                self.result.get_or_insert(false);
                effects.extend(self.show(text, moves, Phase::Finished));
            }
            None => effects.push(Effect::Say(text)),
        }
        Ok(effects)
    }

    /// Takes a refutation off the board. Returns the effects that do so, and the state after them.
    fn back_to_the_position(
        &mut self,
        state: &SessionState,
    ) -> Result<(Vec<Effect>, SessionState), Rejection> {
        let effects = match self.phase {
            Phase::Solving => Vec::new(),
            Phase::Refuted => vec![self.go_on()],
            _ => return Err(Rejection::Other("This puzzle is over. Press Enter to go on".into())),
        };
        let shown = SessionState::new(self.position.clone(), state.players().to_vec());
        let shown = shown.unwrap_or_else(|_| state_of(&self.puzzle));
        Ok((effects, shown.with_notation(state.notation())))
    }

    /// Says `text`, plays `moves` on the board, and enters `phase`.
    fn show(
        &mut self,
        text: String,
        moves: impl IntoIterator<Item = Cell>,
        phase: Phase,
    ) -> Vec<Effect> {
        self.phase = phase;
        let mut effects = vec![Effect::Say(text)];
        effects.extend(moves.into_iter().map(Effect::Play));
        effects.push(Effect::ShowBoard(None));
        if phase != Phase::Solving && !self.pauses {
            effects.push(self.go_on());
        }
        effects
    }

    /// Ends a pause: back to the position after a refutation, and otherwise on to the next puzzle.
    fn go_on(&mut self) -> Effect {
        if self.phase != Phase::Refuted {
            return self.leave();
        }
        self.phase = Phase::Solving;
        Effect::Resume(Box::new(self.position.clone()))
    }

    fn leave(&mut self) -> Effect {
        self.phase = Phase::Left;
        Effect::Quit
    }
}

/// The rows that drive `attempt`. An input that none of them claims goes on to the built-in rows,
/// which reject an illegal move in the usual words.
pub(super) fn rows(attempt: &Rc<RefCell<Attempt>>) -> Vec<CommandRow> {
    let command = |words: &[&str], summary, run: fn(&mut Attempt, &SessionState) -> Effects| {
        let attempt = Rc::clone(attempt);
        let execute = move |(), state: &SessionState| run(&mut attempt.borrow_mut(), state);
        CommandRow::new(Keyword::new(words), execute).with_help(words.join(", "), summary)
    };
    let (paused, played) = (Rc::clone(attempt), Rc::clone(attempt));
    vec![
        command(&["hint"], "show the idea, then the area, then the move", Attempt::hint),
        command(&["solution"], "give up, and see the solution", Attempt::solution),
        command(&["skip", "next"], "go on to the next puzzle", |attempt, _| {
            Ok(vec![attempt.leave()])
        }),
        CommandRow::new(EndOfPause(Rc::clone(attempt)), move |(), _: &SessionState| {
            Ok(vec![paused.borrow_mut().go_on()])
        }),
        CommandRow::new(LegalMove, move |cell, state: &SessionState| {
            played.borrow_mut().play(cell, state)
        }),
    ]
}

/// During a pause, accepts every input that is no command.
struct EndOfPause(Rc<RefCell<Attempt>>);

impl Validator for EndOfPause {
    type Command = ();

    fn validate(&self, input: &Input, _: Prompt, state: &SessionState) -> Verdict<()> {
        let word = input.text().and_then(|text| text.split_whitespace().next()).unwrap_or_default();
        let mut commands = state.help().iter().flat_map(HelpLine::words).chain(["exit"]);
        let is_command = commands.any(|command| command.eq_ignore_ascii_case(word));
        let is_paused = self.0.borrow().phase != Phase::Solving;
        if is_paused && !is_command { Verdict::Accept(()) } else { Verdict::NotMine }
    }
}

/// Accepts a legal move, typed or pointed at.
struct LegalMove;

impl Validator for LegalMove {
    type Command = Cell;

    fn validate(&self, input: &Input, _: Prompt, state: &SessionState) -> Verdict<Cell> {
        let cell = match input {
            Input::Cell(cell) => Some(*cell),
            Input::Line(line) => state.notation().parse_move(line, state.game()).ok(),
            _ => None,
        };
        let legal = cell.filter(|&cell| state.game().check(cell).is_ok());
        legal.map_or(Verdict::NotMine, Verdict::Accept)
    }
}
