use super::run::{Offer, Phase, Session};
use crate::domain::dispatch::{Table, standard_rows};
use crate::domain::{
    Budget, CommandRow, Game, InputSource, Notation, OutputSink, Rules, Seat, SeatingError,
    SessionState,
};

/// Collects the players, commands and options of a [`Session`].
#[must_use]
pub struct SessionBuilder {
    start: Start,
    seats: Vec<(String, Seat)>,
    offer: Option<Seat>,
    table: Table,
    notation: Notation,
    budget: Budget,
    seed: u64,
    move_limit: usize,
}

enum Start {
    New(Rules),
    Resumed(Box<Game>),
}

impl SessionBuilder {
    /// Starts from an empty board, for as many players as are added.
    pub fn new(rules: Rules) -> Self {
        Self {
            start: Start::New(rules),
            seats: Vec::new(),
            offer: None,
            table: Table(Vec::new()),
            notation: Notation::default(),
            budget: Budget::default(),
            seed: 0,
            move_limit: usize::MAX,
        }
    }

    /// Goes on with a game. Its moves are not announced, but can be undone.
    pub fn resume(game: Game) -> Self {
        let builder = Self::new(game.rules());
        Self { start: Start::Resumed(Box::new(game)), ..builder }
    }

    /// Seats the next player in turn order.
    pub fn add_player(mut self, symbol: impl Into<String>, seat: Seat) -> Self {
        self.seats.push((symbol.into(), seat));
        self
    }

    /// Adds a row to the table. Rows are tried in the order added, and before the built-in ones,
    /// which they can therefore replace.
    pub fn add_command(mut self, row: CommandRow) -> Self {
        self.table.0.push(row);
        self
    }

    /// Asks before each further game whether this seat is to stand in for the second player.
    pub fn offer_ai(self, seat: Seat) -> Self {
        Self { offer: Some(seat), ..self }
    }

    /// Sets how moves are typed.
    pub fn with_notation(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// Sets what a strategy may spend on a move. Its stop flag ends the session too.
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Sets the seed from which each strategy gets its own for each game. The domain has no
    /// randomness, so the default is 0, and every run is the same until you pass another.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Draws a game that reaches this many moves.
    pub fn with_move_limit(self, move_limit: usize) -> Self {
        Self { move_limit, ..self }
    }

    /// Plugs in the adapters. Pass `&mut adapter` to look at one after the session.
    ///
    /// # Errors
    /// Unless there are 2 to 100 players, as many as a resumed game has, with distinct symbols.
    pub fn build<I: InputSource, O: OutputSink>(
        mut self,
        input: I,
        output: O,
    ) -> Result<Session<I, O>, SeatingError> {
        let game = match self.start {
            Start::New(rules) => {
                Game::with_players(rules, self.seats.len()).map_err(SeatingError::Rules)?
            }
            Start::Resumed(game) => *game,
        };
        let seats = self.seats.into_iter().map(|(symbol, seat)| seat.split(symbol));
        let (players, minds) = seats.collect::<Result<_, _>>()?;
        let offer = self.offer.map(|seat| seat.split(String::new())).transpose()?;
        self.table.0.extend(standard_rows());

        let mut state = SessionState::new(game, players)?;
        state.help = self.table.help();
        state.notation = self.notation;
        state.budget = self.budget;
        Ok(Session {
            input,
            output,
            state,
            minds,
            offer: offer.map(|(player, mind)| Offer { player, mind, taken: false }),
            table: self.table,
            history: Default::default(),
            phase: Phase::Starting,
            seed: self.seed,
            games: 0,
            move_limit: self.move_limit,
        })
    }
}
