//! From what a file says to a game that the rules have checked.

use super::damage::Damage;
use super::transcript::{SYMBOLS, Transcript, Verdict};
use crate::adapters::saved::game::SavedGame;
use crate::adapters::saved::move_list::refusal;
use crate::domain::{BoardSize, Cell, Ending, Game, MoveError, Outcome, Player, PlayerId, Rules};

/// A transcript, with what a message about it needs.
#[derive(Debug, Default)]
pub(crate) struct Reading {
    pub(crate) transcript: Transcript,
    /// Each move's line, and its spelling there.
    places: Vec<(usize, String)>,
    pub(super) setup_line: usize,
    /// Whether the name of its tournament suggests a rule that the file does not record.
    pub(super) named_for_renju: bool,
    pub(super) notices: Vec<String>,
}

impl Reading {
    /// Adds a move, unless no board has room for it.
    pub(super) fn push(&mut self, cell: Cell, line: usize, spelling: &str) -> Result<(), String> {
        const LONGEST_SPELLING: usize = 24;
        if self.places.len() == BoardSize::MAX_SIDE.pow(2) {
            return Err("there are more moves than the largest board has cells".into());
        }
        self.transcript.moves.push(cell);
        self.places.push((line, spelling.chars().take(LONGEST_SPELLING).collect()));
        Ok(())
    }

    /// The game under these rules, between two humans, and what its user should be told.
    pub(crate) fn play(mut self, rules: Rules) -> Result<(SavedGame, Vec<String>), Damage> {
        let mut game = (Game::new(rules).with_setup(self.transcript.setup.iter().copied()))
            .and_then(|game| game.with_first_mover(self.transcript.first_mover))
            .map_err(|error| Damage::new(self.setup_line, format!("the set-up: {error}")))?;
        self.play_moves(&mut game)?;
        if self.named_for_renju && !rules.is_renju() {
            let notice = "its tournament is named for renju; --renju opens it under that rule";
            self.notices.push(notice.into());
        }
        if let Some(verdict) = self.transcript.result
            && game.end(verdict.ending()).is_err()
            && game.winner() != verdict.winner()
        {
            self.notices.push("the result in the file is not the board's, which stands".into());
        }
        let players = (SYMBOLS.into_iter().zip(self.transcript.names))
            .map(|(symbol, name)| name.into_iter().fold(Player::human(symbol), Player::with_name));
        Ok((SavedGame { game, players: players.collect() }, self.notices))
    }

    fn play_moves(&self, game: &mut Game) -> Result<(), Damage> {
        let moves = &self.transcript.moves;
        for (number, (&cell, (line, spelling))) in (1..).zip(moves.iter().zip(&self.places)) {
            let Err(error) = game.play(cell) else { continue };
            let cause = refusal(error, spelling);
            let ended = if number == moves.len() && self.loses_the_game(error) {
                game.end(Ending::Forfeit { player: PlayerId::FIRST, reason: cause.clone() })
            } else {
                Err(error)
            };
            ended.map_err(|_| {
                Damage::new(*line, format!("move {number}: {cause}{}", self.remedy(game)))
            })?;
        }
        Ok(())
    }

    /// Renju referees record a foul as Black's last move, and give the game to White.
    fn loses_the_game(&self, error: MoveError) -> bool {
        matches!(error, MoveError::Forbidden(..))
            && self.transcript.result.and_then(Verdict::winner) == Some(PlayerId::SECOND)
    }

    /// A game that goes on after a long line was probably played under a rule that is not recorded.
    fn remedy(&self, game: &Game) -> &'static str {
        let overline = matches!(game.outcome(), Some(Outcome::Won { line, .. })
            if line.cells().count() > game.rules().win_length());
        if overline && self.transcript.rule.is_none() {
            "; if a longer line does not win in this game, add --exact"
        } else {
            ""
        }
    }
}
