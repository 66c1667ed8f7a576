//! The part of a session that adapters and commands may read.

use std::time::Duration;
use std::{iter, mem};

use crate::domain::{
    Axis, Budget, Cell, Club, ClubRules, ColourChoice, Ending, ForfeitCause, Game, GameClock,
    HelpLine, Hint, Input, MoveError, Notation, Opening, OpeningError, OpeningStep, Player,
    PlayerId, Prompt, Rejection, Rules, Score, SeatingError, Turn, is_blank,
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
    /// What the next game that a command starts is to have, in place of this game's.
    next_club_rules: Option<ClubRules>,
}

/// One game of a session, with everything else that changes when another game begins. Undoing
/// `new` puts the old round back.
#[derive(Clone, Debug)]
pub(in crate::domain) struct Round {
    game: Game,
    club: Club,
    /// How many games were started before this one.
    number: u64,
    /// The results of those games, in this game's turn order.
    past_score: Score,
    /// The seat of this game's first player. It changes if the players swap colours.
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
                club: Club::default(),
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
            next_club_rules: None,
        }
    }

    /// The current game.
    pub fn game(&self) -> &Game {
        &self.round.game
    }

    /// The current game's clock, if it has one.
    pub fn clock(&self) -> Option<&GameClock> {
        self.round.club.clock.as_ref()
    }

    /// The current game's opening, if it has an opening rule.
    pub fn opening(&self) -> Option<&Opening> {
        self.round.club.opening.as_ref()
    }

    /// What the opening rule asks of the [`actor`](Self::actor), while it asks anything.
    pub fn opening_step(&self) -> Option<OpeningStep> {
        let opening = self.opening().filter(|_| !self.game().is_over())?;
        opening.step(self.game().moves().len()).map(|(_, step)| step)
    }

    /// Who is to move or to choose. It differs from [`Game::to_move`] only inside an opening, where
    /// one player places both colours.
    #[inline]
    pub fn actor(&self) -> PlayerId {
        let step = self.opening().and_then(|opening| opening.step(self.game().moves().len()));
        step.map_or(self.game().to_move(), |(actor, _)| actor)
    }

    /// Who made the game's move `index`. It differs from [`Game::mover_of`] only for the stones of
    /// an opening.
    pub(crate) fn mover_of(&self, index: usize) -> PlayerId {
        let placer = self.opening().and_then(|opening| opening.placer(index));
        placer.unwrap_or(self.game().mover_of(index))
    }

    /// Whether a human made the latest move.
    pub(crate) fn human_moved_last(&self) -> bool {
        let last = self.game().moves().len().checked_sub(1);
        last.is_some_and(|index| self.players[self.mover_of(index).index()].is_human())
    }

    /// Who had the first player's place when the game began.
    pub(crate) fn opener(&self) -> PlayerId {
        PlayerId::new(self.round.club.is_swapped().into())
    }

    #[inline]
    pub(crate) fn club(&self) -> &Club {
        &self.round.club
    }

    /// The same state with this clock and opening. The players must be in their places after any swap.
    pub(crate) fn with_club(mut self, club: Club) -> Self {
        self.round.club = club;
        self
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

    /// What the actor's strategy may spend on this turn: the budget, with the time on their clock.
    pub(in crate::domain) fn turn_budget(&self) -> Budget {
        let budget = self.budget.clone();
        let Some(clock) = self.clock() else { return budget };
        let increment = clock.increment_for(self.game().moves().len() + 1);
        budget.with_time_left(clock.left(self.actor()), increment)
    }

    /// What a hint may take of the actor's time. However much is left, it is as quick as usual.
    pub(crate) fn hint_budget(&self) -> Budget {
        self.turn_budget().with_time(self.budget.time())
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

    /// The number of the seat that was given this player's symbol. Unlike the player's own
    /// [`seat`](Self::seat), it stays the same when the players swap colours.
    pub(crate) fn symbol_seat(&self, player: PlayerId) -> usize {
        self.seat(player) ^ self.opener().index()
    }

    /// Who is in the second seat, which is the one that an AI takes over.
    pub(crate) fn second_seat(&self) -> PlayerId {
        PlayerId::new(self.place_in_turn_order(1) as u8)
    }

    #[inline]
    pub(in crate::domain) fn is_ai_to_move(&self) -> bool {
        let to_move = self.players.get(self.actor().index());
        !self.game().is_over() && to_move.is_some_and(|player| !player.is_human())
    }

    /// What a human actor is asked.
    pub(in crate::domain) fn prompt(&self) -> Prompt {
        match self.opening_step() {
            Some(OpeningStep::Choose { .. }) => Prompt::Colour(self.actor()),
            _ => Prompt::Move(self.actor()),
        }
    }

    pub(crate) fn choices(&self) -> &[ColourChoice] {
        self.club().choices()
    }

    /// The turns of the current game, from the one that is due back to the first.
    pub(crate) fn turns_backwards(&self) -> impl Iterator<Item = Turn> {
        let (game, opening) = (self.game(), self.opening());
        let turn_at = move |moves, choices| match opening {
            Some(opening) => opening.turn(game, moves, choices),
            None => Turn { moves, choices, player: game.mover_of(moves) },
        };
        iter::successors(Some(turn_at(game.moves().len(), self.choices().len())), move |&turn| {
            Some(match opening.filter(|opening| opening.follows_a_choice(turn)) {
                Some(_) => turn_at(turn.moves, turn.choices - 1),
                None => turn_at(turn.moves.checked_sub(1)?, turn.choices),
            })
        })
    }

    /// The latest turn that a human has taken.
    pub(crate) fn last_human_turn(&self) -> Option<Turn> {
        // A human who resigns has used a turn without moving.
        let resigned = matches!(self.game().ending(), Some(Ending::Resignation(_)));
        let mut taken = self.turns_backwards().skip(usize::from(!resigned));
        taken.find(|turn| self.players[turn.player.index()].is_human())
    }

    fn place_in_turn_order(&self, seat: usize) -> usize {
        (seat + self.players.len() - self.round.first_seat) % self.players.len()
    }

    pub(in crate::domain) fn is_command(&self, word: &str) -> bool {
        self.help.iter().flat_map(HelpLine::words).any(|known| known.eq_ignore_ascii_case(word))
    }

    /// Whether `input` is anything but an answer to the prompt. A choice is an answer, although
    /// `help` lists it.
    pub(in crate::domain) fn is_command_or_end(&self, input: &Input) -> bool {
        let is_command =
            |word: &str| self.is_command(word) && word.parse::<ColourChoice>().is_err();
        *input == Input::End || input.command_word().is_some_and(is_command)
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

    /// Makes the actor's move, which earns them the clock's increment.
    #[inline(always)]
    pub(in crate::domain) fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        if self.clock().is_some() {
            self.play_on_the_clock(cell)
        } else {
            self.round.game.play(cell)
        }
    }

    #[cold]
    fn play_on_the_clock(&mut self, cell: Cell) -> Result<(), MoveError> {
        let (actor, Round { game, club, .. }) = (self.actor(), &mut self.round);
        game.play(cell)?;
        club.clock.iter_mut().for_each(|clock| clock.credit(actor, game.moves().len()));
        Ok(())
    }

    /// Charges the actor's clock for `time`. Returns whether that has ended the game.
    pub(in crate::domain) fn spend(&mut self, time: Duration) -> bool {
        let (actor, Round { game, club, .. }) = (self.actor(), &mut self.round);
        let running = club.clock.as_mut().filter(|_| !game.is_over());
        running.is_some_and(|clock| clock.spend(actor, time))
            && game.end(Ending::Timeout(actor)).is_ok()
    }

    /// Makes the actor's choice, and returns the place that they have after it.
    pub(crate) fn choose(&mut self, choice: ColourChoice) -> Result<PlayerId, Rejection> {
        match self.opening_step() {
            Some(OpeningStep::Choose { choices, .. }) if choices.contains(&choice) => {}
            Some(OpeningStep::Choose { .. }) => return Err(Rejection::ChooseColour),
            _ => return Err(Rejection::NothingToChoose),
        }
        let seat = self.seat(self.actor());
        self.set_choices([self.choices(), &[choice]].concat());
        Ok(PlayerId::new(self.place_in_turn_order(seat) as u8))
    }

    /// Replaces the opening's choices. If that swaps the colours, the players change places.
    pub(crate) fn set_choices(&mut self, choices: Vec<ColourChoice>) {
        let opener = self.opener();
        let Some(opening) = &mut self.round.club.opening else { return };
        opening.set_choices(choices);
        if self.opener() != opener {
            self.swap_symbols();
            self.players.swap(0, 1);
            self.round.first_seat = self.seat(PlayerId::SECOND);
            self.round.past_score = self.round.past_score.starting_with(PlayerId::SECOND);
            self.round.club.clock.iter_mut().for_each(GameClock::swap_players);
        }
    }

    /// Has the opening made as many of these `choices` as the game's moves have reached.
    pub(crate) fn fit_choices(&mut self, choices: &[ColourChoice]) {
        if let Some(rule) = self.opening().map(Opening::rule) {
            let fitted = Opening::fitted(rule, choices, self.game().moves().len());
            self.set_choices(fitted.choices().to_vec());
        }
    }

    /// Gives the current game full clocks, and an opening with no swap in it.
    #[inline]
    pub(in crate::domain) fn restart_club(&mut self) {
        if !self.club().is_plain() {
            self.set_choices(Vec::new());
            self.round.club = self.club().restarted(self.game());
        }
    }

    pub(in crate::domain) fn set_next_club_rules(&mut self, rules: ClubRules) {
        self.next_club_rules = Some(rules);
    }

    /// The clock and the opening for `game`, which is to follow the current game.
    pub(in crate::domain) fn next_club(&mut self, game: &Game) -> Result<Club, OpeningError> {
        let rules = self.next_club_rules.take().unwrap_or(self.club().rules());
        self.club().continued(rules, game)
    }

    fn swap_symbols(&mut self) {
        if let [first, second] = &mut self.players[..] {
            first.swap_symbol(second);
        }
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
        club: Club,
        notation: Option<Notation>,
        first: Option<PlayerId>,
    ) -> Round {
        let next_starts = self.alternates && self.game().is_over();
        let usual =
            if next_starts { self.game().next_player(self.opener()) } else { self.opener() };
        let first = first.unwrap_or(usual);
        self.replace_round(Round {
            game,
            club,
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
        if round.club.is_swapped() != self.club().is_swapped() {
            self.swap_symbols();
        }
        mem::replace(&mut self.round, round)
    }
}

impl Default for SessionState {
    fn default() -> Self {
        Self::unchecked(Game::new(Rules::default()), vec![Player::human("X"), Player::human("O")])
    }
}
