//! Your own IO adapters: `cargo run --example own_io`, and play by a telephone's keys, 1 to 9.

use std::io::{self, Write};

use noughts::adapters::{HeuristicStrategy, describe};
use noughts::*;

struct Keypad;

impl InputSource for Keypad {
    fn read(&mut self, _: Prompt, _: &SessionState) -> Result<Input, PortError> {
        let Some(line) = io::stdin().lines().next().transpose()? else { return Ok(Input::End) };
        Ok(match line.trim().parse::<i32>() {
            Ok(key @ 1..=9) => Input::Cell(Cell::new((key + 2) / 3, (key - 1) % 3 + 1)),
            _ => Input::Line(line), // Commands, and the answer to "Play again?", still work.
        })
    }
}

struct Commentator;

impl OutputSink for Commentator {
    fn emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError> {
        let words = match message {
            Message::Instructions | Message::Thinking(_) => return Ok(()),
            Message::Prompt(Prompt::Move(_)) => "Press a key from 1 to 9.".into(),
            Message::Moved { player, cell } => {
                format!("{} presses {}!", state.symbol(*player), 3 * cell.row + cell.col - 3)
            }
            other => describe(other, state),
        };
        Ok(writeln!(io::stdout(), "{words}")?)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    SessionBuilder::new(Rules::default())
        .add_player("X", Seat::human())
        .add_player("O", Seat::ai("heuristic", HeuristicStrategy::default()))
        .build(Keypad, Commentator)?
        .run()?;
    Ok(())
}
