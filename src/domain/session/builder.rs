//! Puts a session together.

use std::fmt;

use super::history::History;
use super::seats::{SeatMaker, Seats};
use super::{Phase, Session};
use crate::domain::dispatch::{CommandTable, ai_row, changes_the_game, standard_rows};
use crate::domain::{
    Budget, Club, ClubRules, CommandRow, Game, InputSource, Notation, OpeningRule, OutputSink,
    Rejection, Rules, Seat, SeatingError, SessionState, TimeControl,
};

/// Collects the players, commands and options of a [`Session`].
#[must_use]
pub struct SessionBuilder {
    start: Start,
    club_rules: ClubRules,
    /// The clock and the opening of a resumed game.
    club: Club,
    seats: Vec<(String, Seat)>,
    offer: Option<Seat>,
    maker: Option<SeatMaker>,
    ai_names: Option<String>,
    first: Option<String>,
    alternates: bool,
    attended: bool,
    is_fixed: bool,
    rows: Vec<CommandRow>,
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
            club_rules: ClubRules::default(),
            club: Club::default(),
            seats: Vec::new(),
            offer: None,
            maker: None,
            ai_names: None,
            first: None,
            alternates: false,
            attended: false,
            is_fixed: false,
            rows: Vec::new(),
            notation: None,
            usual_notation: Notation::default(),
            budget: Budget::default(),
            seed: 0,
            move_limit: usize::MAX,
        }
    }

    /// Continues a game. Its moves are not announced, but can be undone.
    pub fn resume(game: Game) -> Self {
        let builder = Self::new(game.rules());
        Self { start: Start::Resumed(Box::new(game)), ..builder }
    }

    /// Gives a resumed game the clock and the opening that it had. The players are then added in
    /// their places after any swap.
    pub(crate) fn with_club(self, club: Club) -> Self {
        Self { club_rules: club.rules(), club, ..self }
    }

    /// Gives each game a clock. The session learns the time from [`InputSource::elapsed`], and from
    /// [`Input::Elapsed`](crate::Input::Elapsed).
    pub fn with_clock(mut self, control: TimeControl) -> Self {
        self.club_rules.time_control = Some(control);
        self
    }

    /// Opens each game by this rule. If a resumed game has moves past a choice, that swap was declined.
    pub fn with_opening_rule(mut self, rule: OpeningRule) -> Self {
        self.club_rules.opening_rule = Some(rule);
        self
    }

    /// Seats the next player. They take turns in the order of seating.
    pub fn add_player(mut self, symbol: impl Into<String>, seat: Seat) -> Self {
        self.seats.push((symbol.into(), seat));
        self
    }

    /// Adds a row to the command table. Added rows are tried in order, and before the built-in
    /// rows. An added row can therefore replace a built-in command.
    pub fn add_command(mut self, row: CommandRow) -> Self {
        self.rows.push(row);
        self
    }

    /// Asks "Play against the AI?" before each further game. On a yes, `seat` replaces the second
    /// player.
    pub fn offer_ai(self, seat: Seat) -> Self {
        Self { offer: Some(seat), ..self }
    }

    /// Adds the `ai` command, by which players hand the second seat to an AI at any time. For
    /// `ai easy`, `maker` is called with `easy`. For this crate's AIs, pass `noughts::built_in_ai`.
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

    /// Sets the first game's usual notation, which a later preset replaces.
    pub(crate) fn with_usual_notation(self, usual_notation: Notation) -> Self {
        Self { usual_notation, ..self }
    }

    /// Says that somebody watches even if no human plays. A session of AIs then asks whether to
    /// play again, and does not end after one game.
    pub fn attended(self) -> Self {
        Self { attended: true, ..self }
    }

    /// Leaves out the built-in commands that take back, give up or replace the game. The added rows
    /// alone then decide what is played.
    pub(crate) fn with_fixed_game(self) -> Self {
        Self { is_fixed: true, ..self }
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

    /// Ends a game as a draw when it reaches `move_limit` moves.
    pub fn with_move_limit(self, move_limit: usize) -> Self {
        Self { move_limit, ..self }
    }

    /// Plugs in the adapters. An event loop, which reads nothing, passes `()` as the source.
    ///
    /// # Errors
    /// If there are not 2 to 100 players, or not as many as a resumed game has. If a symbol is
    /// invisible or used twice, or if nobody has the symbol that is to go first. If the opening
    /// rule does not go with the game.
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
        let club = self.club.resumed(self.club_rules, &game).map_err(SeatingError::Opening)?;
        let (has_ai_command, ai_names) = (self.maker.is_some(), self.ai_names.as_deref());
        let (players, seats) = Seats::new(self.seats, self.offer, self.maker, self.seed)?;

        if has_ai_command {
            self.rows.push(ai_row(ai_names));
        }
        let is_wanted = |row: &CommandRow| !(self.is_fixed && changes_the_game(row));
        self.rows.extend(standard_rows(club.opening.is_some()).into_iter().filter(is_wanted));
        let commands = CommandTable::new(self.rows);

        let mut state = SessionState::new(game, players)?.with_club(club).with_settings(
            commands.help(),
            self.budget,
            self.notation,
            self.usual_notation,
        );
        state.set_alternates(self.alternates);
        if let Some(symbol) = self.first {
            state.start_with(symbol)?;
        }
        Ok(Session {
            input,
            output,
            state,
            seats,
            commands,
            history: History::default(),
            phase: Phase::Starting,
            open_prompt: None,
            request: None,
            elapsed: I::elapsed,
            clock_runs: false,
            games_started: 0,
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
            .field("rows", &self.rows)
            .finish_non_exhaustive()
    }
}
