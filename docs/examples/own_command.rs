//! Your own command: `cargo run --example own_command`, and type `b2` or `help`.

use noughts::adapters::{ConsoleReader, ConsoleWriter};
use noughts::*;

/// Recognises a cell written as in a spreadsheet: a column's letter, then a row's digit.
struct Lettered;

impl Validator for Lettered {
    type Command = Cell;

    fn validate(&self, input: &Input, _: Prompt, _: &SessionState) -> Verdict<Cell> {
        match input.text().unwrap_or_default().to_lowercase().as_bytes() {
            &[col @ b'a'..=b'z', row @ b'1'..=b'9'] => {
                Verdict::Accept(Cell::new((row - b'0').into(), (col - b'a' + 1).into()))
            }
            _ => Verdict::NotMine,
        }
    }
}

/// Asks for the move. The session checks it, as it checks any other.
struct PlayIt;

impl Executor<Cell> for PlayIt {
    fn execute(&mut self, cell: Cell, _: &SessionState) -> Result<Vec<Effect>, Rejection> {
        Ok(vec![Effect::Play(cell)])
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    SessionBuilder::new(Rules::default())
        .add_player("X", Seat::human())
        .add_player("O", Seat::human())
        .add_command(CommandRow::new(Lettered, PlayIt).with_help("b2", "play column b, row 2"))
        .build(ConsoleReader::stdin(), ConsoleWriter::stdout())?
        .run()?;
    Ok(())
}
