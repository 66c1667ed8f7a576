//! The library, through its public API alone.

mod analysis;
mod club;
mod dialogue;
mod history;
mod picture;
mod rules;
mod saved;
mod strategies;
mod tournament;

use noughts::adapters::{CapturedOutput, ScriptedInput};
use noughts::{Cell, Game, Notation, Rules, Seat, SessionBuilder, SessionState};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn rules(board: &str, win: usize) -> Rules {
    Rules::new(board.parse().unwrap()).with_win_length(win).unwrap()
}

fn cell(text: &str) -> Cell {
    Notation::RowColumn.parse(text, noughts::BoardSize::UNBOUNDED.area()).unwrap()
}

fn played(mut game: Game, moves: &str) -> Game {
    moves.split_whitespace().for_each(|text| game.play(cell(text)).unwrap());
    game
}

fn game(board: &str, win: usize, moves: &str) -> Game {
    played(Game::new(rules(board, win)), moves)
}

fn humans(game: Game) -> SessionBuilder {
    SessionBuilder::resume(game).add_player("X", Seat::human()).add_player("O", Seat::human())
}

fn run(builder: SessionBuilder, lines: &[&str]) -> (SessionState, CapturedOutput) {
    let input = ScriptedInput::new(lines.iter().copied());
    let mut session = builder.build(input, CapturedOutput::new()).unwrap();
    session.run().unwrap();
    assert_eq!(session.input().lines_read(), lines.len());
    (session.state().clone(), session.output().clone())
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// An empty game under any rules, thin and unbounded boards included.
fn any_game() -> impl Strategy<Value = Game> {
    let sides = prop::option::weighted(0.8, (1..8usize, 2..8usize, any::<bool>()));
    (sides, 2..6usize, any::<bool>(), 2..5usize).prop_map(|(sides, win, exact, players)| {
        let rules = match sides {
            Some((a, b, true)) => rules(&format!("{a}x{b}"), win.min(a.max(b))),
            Some((a, b, false)) => rules(&format!("{b}x{a}"), win.min(a.max(b))),
            None => rules("infinite", win),
        };
        Game::with_players(rules.with_exact(exact), players).unwrap()
    })
}
