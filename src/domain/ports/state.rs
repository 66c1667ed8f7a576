//! The part of a session that adapters and commands may read.

use std::mem;

use crate::domain::{
    Axis, Budget, Ending, ForfeitCause, Game, HelpLine, Hint, MoveError, Notation, Player,
    PlayerId, Rejection, Rules, Score, SeatingError, is_blank,
};

/// What adapters and commands may see of a session. The default is a new game of tic-tac-toe
/// between the humans X and O; [`new`](Self::new) builds any other that a test needs.
#[derive(Clone, Debug)]
pub struct SessionState {
    round: Round,
    players: Vec<Player>,
    alternates: bool,
    help: Vec<HelpLine>,
    /// The notation that the players chose. It overrides a game's usual notation.
    notation: Option<Notation>,
    budget: Budget,
    /// The latest hint, with the key of the position that it is for.
    hint: Option<(u64, Hint)>,
}

/// One game of a session, with everything else that changes when another game begins. Undoing
/// `new` puts the old round back.
#[derive(Clone, Debug)]
pub(in crate::domain) struct Round {
    game: Game,
    /// How many games were started before this one.
    number: u64,
    /// The results of those games, in this game's turn order.
    past_score: Score,
    /// The seat of this game's first player.
    first_seat: usize,
    /// How this game's cells are usually written.
    notation: Notation,
    /// Why a strategy forfeited. It means nothing unless the game has ended that way.
    forfeit_cause: ForfeitCause,
}

impl SessionState {
    /// The state of a new session that starts with `game`.
    ///
    /// # Errors
    /// If `game` is for another number of players, or a symbol is invisible or used twice.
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
        let past_score = Score::new(game.player_count());
        Self {
            round: Round {
                game,
                number: 0,
                past_score,
                first_seat: 0,
                notation: Notation::default(),
                forfeit_cause: ForfeitCause::Other,
            },
            players,
            alternates: false,
            help: Vec::new(),
            notation: None,
            budget: Budget::default(),
            hint: None,
        }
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

    /// The running score. It counts the current game only while that is over, so an undo corrects it.
    pub fn score(&self) -> Score {
        let mut score = self.round.past_score.clone();
        score.add(self.game());
        score
    }

    /// The data behind the latest [`Message::Suggestion`](crate::Message::Suggestion), if that was
    /// a hint for the current position.
    pub fn hint(&self) -> Option<Hint> {
        self.hint.filter(|&(key, _)| key == self.game().key()).map(|(_, hint)| hint)
    }

    /// Why a strategy forfeited the current game, if one did.
    pub fn forfeit_cause(&self) -> Option<ForfeitCause> {
        let forfeited = matches!(self.game().ending(), Some(Ending::Forfeit { .. }));
        forfeited.then_some(self.round.forfeit_cause)
    }

    /// The commands, in the table's order.
    pub fn help(&self) -> &[HelpLine] {
        &self.help
    }

    /// How cells are typed and shown. Letters are not used on a board of over 26 columns.
    pub fn notation(&self) -> Notation {
        let size = self.game().rules().size();
        match self.notation {
            Some(chosen) if chosen.fits(size) => chosen,
            _ if self.round.notation.fits(size) => self.round.notation,
            _ => Notation::default(),
        }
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

    /// The current game's number in the session, from 0.
    pub(crate) fn game_number(&self) -> u64 {
        self.round.number
    }

    /// Whether the players take turns to start a game.
    pub fn alternates(&self) -> bool {
        self.alternates
    }

    /// A player's seat number: their place in the order in which the players were added. Unlike
    /// a [`PlayerId`], it stays the same whoever starts.
    #[inline]
    pub(crate) fn seat(&self, player: PlayerId) -> usize {
        let seat = self.round.first_seat + player.index();
        seat.checked_sub(self.players.len()).unwrap_or(seat)
    }

    /// Who is in the second seat, which is the one that an AI takes over.
    pub(crate) fn second_seat(&self) -> PlayerId {
        PlayerId::new(self.place_in_turn_order(1) as u8)
    }

    #[inline]
    pub(in crate::domain) fn is_ai_to_move(&self) -> bool {
        let to_move = self.players.get(self.game().to_move().index());
        !self.game().is_over() && to_move.is_some_and(|player| !player.is_human())
    }

    /// The latest turn that a human has taken, counted from 0.
    pub(crate) fn last_human_turn(&self) -> Option<usize> {
        let game = self.game();
        // A human who resigns has used a turn without moving.
        let resigned = matches!(game.ending(), Some(Ending::Resignation(_)));
        let mut turns = 0..game.moves().len() + usize::from(resigned);
        turns.rfind(|&turn| self.players[game.mover_of(turn).index()].is_human())
    }

    fn place_in_turn_order(&self, seat: usize) -> usize {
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

/// The changes that the session makes. Adapters get the state by shared reference.
impl SessionState {
    pub(in crate::domain) fn with_settings(
        mut self,
        help: Vec<HelpLine>,
        budget: Budget,
        notation: Option<Notation>,
        usual_notation: Notation,
    ) -> Self {
        self.round.notation = usual_notation;
        Self { help, budget, notation, ..self }
    }

    /// Has the player with this symbol start the first game.
    pub(in crate::domain) fn start_with(&mut self, symbol: String) -> Result<(), SeatingError> {
        let seat = self.players.iter().position(|player| player.symbol() == symbol);
        self.round.first_seat = seat.ok_or(SeatingError::NoSuchSymbol(symbol))?;
        self.players.rotate_left(self.round.first_seat);
        Ok(())
    }

    pub(crate) fn game_mut(&mut self) -> &mut Game {
        &mut self.round.game
    }

    pub(in crate::domain) fn players_mut(&mut self) -> &mut [Player] {
        &mut self.players
    }

    pub(in crate::domain) fn set_game_number(&mut self, number: u64) {
        self.round.number = number;
    }

    pub(in crate::domain) fn set_hint(&mut self, hint: Option<Hint>) {
        self.hint = hint.map(|hint| (self.game().key(), hint));
    }

    /// Cuts the game short. `cause` matters only if `ending` is a forfeit.
    pub(in crate::domain) fn end_game(
        &mut self,
        ending: Ending,
        cause: ForfeitCause,
    ) -> Result<(), MoveError> {
        self.round.game.end(ending)?;
        self.round.forfeit_cause = cause;
        Ok(())
    }

    pub(in crate::domain) fn set_alternates(&mut self, alternates: bool) {
        self.alternates = alternates;
    }

    /// Makes `game` the current game, and returns the previous round.
    ///
    /// With no `notation`, the usual notation stays. With no `first`, the same player starts,
    /// unless the players alternate and the previous game was finished.
    pub(in crate::domain) fn begin_round(
        &mut self,
        game: Game,
        notation: Option<Notation>,
        first: Option<PlayerId>,
    ) -> Round {
        let next_starts = self.alternates && self.game().is_over();
        let first = first.unwrap_or(PlayerId::new(next_starts.into()));
        self.replace_round(Round {
            game,
            number: self.round.number,
            past_score: self.score().starting_with(first),
            first_seat: self.seat(first),
            notation: notation.unwrap_or(self.round.notation),
            forfeit_cause: ForfeitCause::Other,
        })
    }

    /// Makes `round` the current round, and returns the previous one.
    pub(in crate::domain) fn replace_round(&mut self, round: Round) -> Round {
        let new_first = self.place_in_turn_order(round.first_seat);
        self.players.rotate_left(new_first);
        mem::replace(&mut self.round, round)
    }
}

impl Default for SessionState {
    fn default() -> Self {
        Self::unchecked(Game::new(Rules::default()), vec![Player::human("X"), Player::human("O")])
    }
}
