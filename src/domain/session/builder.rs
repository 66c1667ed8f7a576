use std::fmt;

use super::seats::{Offer, SeatMaker, Seats};
use super::{Phase, Session};
use crate::domain::dispatch::{Table, ai_row, standard_rows};
use crate::domain::{
    Budget, CommandRow, Game, InputSource, Notation, OutputSink, Rejection, Rules, Seat,
    SeatingError, SessionState,
};

/// Collects the players, commands and options of a [`Session`].
#[must_use]
pub struct SessionBuilder {
    start: Start,
    seats: Vec<(String, Seat)>,
    offer: Option<Seat>,
    maker: Option<SeatMaker>,
    ai_names: Option<String>,
    first: Option<String>,
    alternates: bool,
    attended: bool,
    table: Table,
    notation: Option<Notation>,
    usual_notation: Notation,
    budget: Budget,
    seed: u64,
    move_limit: usize,
}

#[derive(Debug)]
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
            maker: None,
            ai_names: None,
            first: None,
            alternates: false,
            attended: false,
            table: Table(Vec::new()),
            notation: None,
            usual_notation: Notation::default(),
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

    /// Seats the next player. They take turns in the order of seating.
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

    /// Adds the `ai` command, by which players fill the second seat at any time. `maker` is given
    /// what follows the word. For this crate's own AIs it is `noughts::built_in_ai`.
    pub fn with_ai_command(
        self,
        maker: impl FnMut(&str) -> Result<Seat, Rejection> + 'static,
    ) -> Self {
        Self { maker: Some(Box::new(maker)), ..self }
    }

    /// Sets the names that the help line of the `ai` command lists, such as `easy, hard`.
    pub fn with_ai_names(self, names: impl Into<String>) -> Self {
        Self { ai_names: Some(names.into()), ..self }
    }

    /// Has the player with this symbol go first. In a resumed game, that player has the first
    /// player's marks.
    pub fn with_first(self, symbol: impl Into<String>) -> Self {
        Self { first: Some(symbol.into()), ..self }
    }

    /// Sets whether, after each finished game, the next player in the order goes first.
    pub fn with_alternation(self, alternates: bool) -> Self {
        Self { alternates, ..self }
    }

    /// Sets how cells are typed and shown, whichever preset is played.
    pub fn with_notation(self, notation: Notation) -> Self {
        Self { notation: Some(notation), ..self }
    }

    /// Sets the first game's usual notation, as a preset does.
    pub(crate) fn with_usual_notation(self, usual_notation: Notation) -> Self {
        Self { usual_notation, ..self }
    }

    /// Says that somebody watches even if no human plays. A session of AIs then asks whether to
    /// play again, and does not end after one game.
    pub fn attended(self) -> Self {
        Self { attended: true, ..self }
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

    /// Plugs in the adapters. An event loop, which reads nothing, passes `()` as the source.
    ///
    /// # Errors
    /// Unless there are 2 to 100 players, as many as a resumed game has, with distinct symbols
    /// and among them the one that is to go first.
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
        let (players, strategies) = seats.collect::<Result<_, _>>()?;
        let offer = self.offer.map(|seat| seat.split(String::new())).transpose()?;
        let offer = offer.map(|(player, strategy)| Offer { player, strategy, taken: false });
        self.table.0.extend(self.maker.is_some().then(|| ai_row(self.ai_names.as_deref())));
        self.table.0.extend(standard_rows());

        let mut state = SessionState::new(game, players)?;
        if let Some(first) = self.first {
            let seat = state.players.iter().position(|player| player.symbol() == first);
            let first_seat = seat.ok_or(SeatingError::NoSuchSymbol(first))?;
            state.players.rotate_left(first_seat);
            state.round.first_seat = first_seat;
        }
        state.round.notation = self.usual_notation;
        state.notation = self.notation;
        state.alternates = self.alternates;
        state.help = self.table.help();
        state.budget = self.budget;
        Ok(Session {
            input,
            output,
            state,
            seats: Seats { strategies, offer, maker: self.maker, seed: self.seed },
            table: self.table,
            history: Default::default(),
            phase: Phase::Starting,
            open: None,
            games: 0,
            move_limit: self.move_limit,
            attended: self.attended,
        })
    }
}

impl fmt::Debug for SessionBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SessionBuilder")
            .field("start", &self.start)
            .field("seats", &self.seats)
            .field("table", &self.table)
            .finish_non_exhaustive()
    }
}
