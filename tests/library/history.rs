//! Undo, redo, save and load, against a plain list of moves.

use noughts::adapters::*;
use noughts::*;
use proptest::prelude::*;

use crate::{any_game, cell, game, humans, run, seeded};

/// Plays the same move whenever it sees the same position, so that the model can too.
struct FirstFree;

impl MoveStrategy for FirstFree {
    fn choose(&mut self, game: &Game, _: &Budget) -> Result<Decision, StrategyError> {
        Ok((*game.free_cells().iter().min().unwrap()).into())
    }
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Play(i32, i32),
    Resign,
    Undo,
    Redo,
}

/// The surviving moves, and whether the player to move has then resigned.
type Record = (Vec<Cell>, bool);

struct Model {
    empty: Game,
    is_human: Vec<bool>,
    now: Record,
    undone: Vec<Record>,
}

impl Model {
    fn game(&self) -> Game {
        let mut game = self.empty.clone();
        self.now.0.iter().for_each(|&cell| game.play(cell).unwrap());
        if self.now.1 {
            game.end(Ending::Resignation(game.to_move())).unwrap();
        }
        game
    }

    fn let_the_ais_move(&mut self) {
        while let game = self.game()
            && !game.is_over()
            && !self.is_human[game.to_move().index()]
        {
            self.now.0.push(FirstFree.choose(&game, &Budget::default()).unwrap().cell());
        }
    }

    fn apply(&mut self, step: Step) {
        let humans_turn = |turn: &usize| self.is_human[turn % self.is_human.len()];
        let previous = if self.now.1 {
            Some(self.now.0.len())
        } else {
            (0..self.now.0.len()).rfind(humans_turn)
        };
        match (step, previous) {
            (Step::Play(row, col), _) if self.game().check(Cell::new(row, col)).is_ok() => {
                self.now.0.push(Cell::new(row, col));
                self.undone.clear();
                self.let_the_ais_move();
            }
            (Step::Resign, _) if !self.game().is_over() => {
                (self.now.1, self.undone) = (true, Vec::new())
            }
            (Step::Undo, Some(turn)) => {
                self.undone.push(self.now.clone());
                self.now = (self.now.0[..turn].to_vec(), false);
            }
            (Step::Redo, _) => self.now = self.undone.pop().unwrap_or(self.now.clone()),
            _ => {}
        }
    }
}

fn any_step() -> impl Strategy<Value = Step> {
    let play = (0..6, 0..6).prop_map(|(row, col)| Step::Play(row, col));
    prop_oneof![12 => play, 1 => Just(Step::Resign), 4 => Just(Step::Undo), 4 => Just(Step::Redo)]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_mix_leaves_the_same_state_as_playing_the_surviving_moves(
        empty in any_game(),
        seats in any::<[bool; 4]>(),
        sittings in prop::collection::vec(prop::collection::vec(any_step(), 0..25), 1..4),
    ) {
        let is_human = seats[..empty.player_count()].to_vec();
        prop_assume!(is_human.contains(&true));
        let mut model = Model { empty: empty.clone(), is_human, now: (Vec::new(), false), undone: Vec::new() };
        model.let_the_ais_move();
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("game.json");

        let mut loaded = empty;
        for steps in sittings {
            let mut builder = SessionBuilder::resume(loaded).add_command(save_command());
            for (symbol, &human) in ["A", "B", "C", "D"].into_iter().zip(&model.is_human) {
                builder = builder.add_player(symbol, if human { Seat::human() } else { Seat::ai("first", FirstFree) });
            }
            let lines = steps.iter().map(|step| match step {
                Step::Play(row, col) => format!("{row} {col}"),
                command => format!("{command:?}"),
            });
            let lines: Vec<String> = lines.chain([format!("save {}", file.display())]).collect();
            let (state, _) = run(builder, &lines.iter().map(String::as_str).collect::<Vec<_>>());

            model.undone.clear();
            steps.into_iter().for_each(|step| model.apply(step));
            let expected = SessionState::new(model.game(), state.players().to_vec()).unwrap();
            prop_assert_eq!(state.game(), expected.game());
            prop_assert_eq!(state.game().free_cells(), expected.game().free_cells());
            prop_assert_eq!(state.score(), expected.score());
            loaded = SavedGame::load(&file).unwrap().game().clone();
            prop_assert_eq!(&loaded, expected.game());
        }
    }
}

#[test]
fn undo_after_a_forfeit_goes_back_to_the_humans_turn_and_redo_forfeits_again() {
    let seated = || {
        let spent = Seat::ai("scripted", ScriptedStrategy::default());
        SessionBuilder::new(Rules::default()).add_player("X", Seat::human()).add_player("O", spent)
    };
    assert_eq!(run(seated(), &["1 1", "undo"]).0.game(), &game("3", 3, ""));
    let (state, _) = run(seated(), &["1 1", "undo", "redo"]);
    assert_eq!(
        (state.game().moves(), state.score().wins(PlayerId::FIRST)),
        (&[cell("1,1")][..], 1)
    );
}

#[test]
fn undo_does_not_reach_into_the_previous_game() {
    let (state, output) = run(humans(game("3", 3, "1,1")), &["resign", "y", "undo", "redo"]);
    assert!(output.rejections().eq(&[Rejection::NothingToUndo, Rejection::NothingToRedo]));
    assert_eq!(state.score().wins(PlayerId::FIRST), 1);
}
