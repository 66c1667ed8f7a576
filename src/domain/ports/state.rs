//! The part of a session that adapters and commands may read.

use std::mem;

use crate::domain::{
    Axis, Budget, Ending, Game, HelpLine, MoveError, Notation, Player, PlayerId, Rejection, Rules,
    Score, SeatingError, is_blank,
};

/// What adapters and commands may see of a session. The default is a new game of tic-tac-toe
/// between the humans X and O; [`new`](Self::new) builds any other that a test needs.
#[derive(Clone, Debug)]
pub struct SessionState {
    pub(in crate::domain) round: Round,
    pub(in crate::domain) players: Vec<Player>,
    pub(in crate::domain) alternates: bool,
    pub(in crate::domain) help: Vec<HelpLine>,
    /// The players' own choice, which outranks a game's usual notation.
    pub(in crate::domain) notation: Option<Notation>,
    pub(in crate::domain) budget: Budget,
}

impl SessionState {
    /// The state of a session whose first game this is.
    ///
    /// # Errors
    /// Unless the game has this many players, each with a visible symbol of their own.
    pub fn new(game: Game, players: Vec<Player>) -> Result<Self, SeatingError> {
        if players.len() != game.player_count() {
            return Err(SeatingError::Count { needed: game.player_count(), given: players.len() });
        }
        for (index, symbol) in players.iter().map(Player::symbol).enumerate() {
            if symbol.is_empty() || symbol.contains(|c: char| c.is_control() || is_blank(c)) {
                return Err(SeatingError::BadSymbol(symbol.to_owned()));
            }
            if players[..index].iter().any(|earlier| earlier.symbol() == symbol) {
                return Err(SeatingError::DuplicateSymbol(symbol.to_owned()));
            }
        }
        Ok(Self::unchecked(game, players))
    }

    fn unchecked(game: Game, players: Vec<Player>) -> Self {
        let (help, notation, budget) = Default::default();
        Self { round: Round::first(game), players, alternates: false, help, notation, budget }
    }

    /// The current game.
    pub fn game(&self) -> &Game {
        &self.round.game
    }

    /// The players, in the current game's turn order.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// A player's symbol, or `?` for one who is not in this session.
    pub fn symbol(&self, player: PlayerId) -> &str {
        self.players.get(player.index()).map_or("?", Player::symbol)
    }

    /// The running score. It is derived from the current game too, so an undo corrects it.
    pub fn score(&self) -> Score {
        let mut score = self.round.past.clone();
        score.add(self.game());
        score
    }

    /// The commands, in the table's order.
    pub fn help(&self) -> &[HelpLine] {
        &self.help
    }

    /// How cells are typed and shown. Letters give way on a board that they do not fit.
    pub fn notation(&self) -> Notation {
        let mut wanted = self.notation.into_iter().chain([self.round.notation]);
        wanted.find(|it| it.fits(self.game().rules().size())).unwrap_or_default()
    }

    /// The same state, with cells typed and shown in this notation.
    #[must_use]
    pub fn with_notation(self, notation: Notation) -> Self {
        Self { notation: Some(notation), ..self }
    }

    /// What a strategy may spend on a move.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Tells the session's games apart. It is 0 for the first.
    pub(crate) fn game_number(&self) -> u64 {
        self.round.number
    }

    /// Whether the next player in the order starts the next game.
    pub fn alternates(&self) -> bool {
        self.alternates
    }

    /// Where a player sits: the place, in the order of seating, that stays the same whoever starts.
    #[inline]
    pub(crate) fn seat(&self, player: PlayerId) -> usize {
        let seat = self.round.first_seat + player.index();
        seat.checked_sub(self.players.len()).unwrap_or(seat)
    }

    /// Who is in the second seat, which is the one that an AI takes over.
    pub(crate) fn second_seat(&self) -> PlayerId {
        PlayerId::new(self.turns_to(1) as u8)
    }

    /// The latest turn that a human has taken, counted from 0.
    pub(in crate::domain) fn last_human_turn(&self) -> Option<usize> {
        let game = self.game();
        // A human who resigns has used a turn without moving.
        let resigned = matches!(game.ending(), Some(Ending::Resignation(_)));
        let mut turns = 0..game.moves().len() + usize::from(resigned);
        turns.rfind(|&turn| self.players[game.mover_of(turn).index()].is_human())
    }

    /// Goes on to another game, and returns the round before. What is `None` stays as it is, but
    /// that players who alternate do so after a finished game.
    pub(in crate::domain) fn begin(
        &mut self,
        game: Game,
        notation: Option<Notation>,
        first: Option<PlayerId>,
    ) -> Round {
        let next_starts = self.alternates && self.game().is_over();
        let first = first.unwrap_or(PlayerId::new(next_starts.into()));
        self.exchange(Round {
            game,
            number: self.round.number,
            past: self.score().starting_with(first),
            first_seat: self.seat(first),
            notation: notation.unwrap_or(self.round.notation),
        })
    }

    /// Makes this the current round, and returns the one that was.
    pub(in crate::domain) fn exchange(&mut self, round: Round) -> Round {
        let turns = self.turns_to(round.first_seat);
        self.players.rotate_left(turns);
        mem::replace(&mut self.round, round)
    }

    /// A seat's place in the current turn order.
    fn turns_to(&self, seat: usize) -> usize {
        (seat + self.players.len() - self.round.first_seat) % self.players.len()
    }

    pub(in crate::domain) fn is_command(&self, word: &str) -> bool {
        self.help.iter().flat_map(HelpLine::words).any(|known| known.eq_ignore_ascii_case(word))
    }

    pub(in crate::domain) fn check_player(&self, player: PlayerId) -> Result<(), Rejection> {
        self.game().check_player(player).map_err(|error| self.rejection(error))
    }

    /// What to tell a human whose move the game refused.
    pub(in crate::domain) fn rejection(&self, error: MoveError) -> Rejection {
        let board = self.game().rules().size().area();
        match error {
            MoveError::GameOver => Rejection::GameOver,
            MoveError::Taken(_) => Rejection::Taken,
            MoveError::OffBoard(cell) if board.rows().contains(&cell.row) => {
                Rejection::OutOfRange(Axis::Column, board.cols())
            }
            MoveError::OffBoard(_) => Rejection::OutOfRange(Axis::Row, board.rows()),
            MoveError::Floating(_) => Rejection::Floating,
            MoveError::Forbidden(_, foul) => Rejection::Forbidden(foul),
            MoveError::NoSuchPlayer(_) | MoveError::TooManyMarks => Rejection::Refused(error),
        }
    }
}

impl Default for SessionState {
    fn default() -> Self {
        Self::unchecked(Game::new(Rules::default()), vec![Player::human("X"), Player::human("O")])
    }
}

/// One game of a session, with all that changes when another begins. To undo that is to put the
/// old round back.
#[derive(Clone, Debug)]
pub(in crate::domain) struct Round {
    pub(in crate::domain) game: Game,
    /// How many games were started before it.
    pub(in crate::domain) number: u64,
    /// Their results, in this game's turn order.
    pub(in crate::domain) past: Score,
    /// The seat of this game's first player.
    pub(in crate::domain) first_seat: usize,
    /// How this game's cells are usually written.
    pub(in crate::domain) notation: Notation,
}

impl Round {
    pub(in crate::domain) fn first(game: Game) -> Self {
        let past = Score::new(game.player_count());
        Self { game, number: 0, past, first_seat: 0, notation: Notation::default() }
    }
}
