//! A game as the browser stores it. Every later release must read this format, which
//! `docs/browser.md` describes.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::Value;

use super::Failure;
use crate::adapters::SavedGame;
use crate::adapters::view::look::Look;
use crate::domain::{
    Club, ColourChoice, Ending, Game, GameClock, Notation, Opening, Player, PlayerId, SessionState,
};

pub(super) const VERSION: u32 = 1;

/// A row of the page's database.
#[derive(Deserialize, Serialize)]
pub(super) struct KeptGame {
    pub(super) id: String,
    /// In milliseconds since 1970.
    updated: u64,
    /// Left as JSON, so that a record from a later release spoils no other.
    record: Value,
}

impl KeptGame {
    /// The record, unless it is damaged or from a later release.
    pub(super) fn read(&self) -> Option<GameRecord> {
        self.read_as()
    }

    /// As [`read`](Self::read), for a row of any store.
    pub(super) fn read_as<Record: DeserializeOwned>(&self) -> Option<Record> {
        // Through text, since a second kind of deserialiser would double this code in the page.
        serde_json::from_str(&self.record.to_string()).ok()
    }
}

/// A saved game, and what else it takes to go on with it. Numbers are at most 32 bits wide, as
/// JavaScript would round larger ones.
///
/// Under an opening rule the saved game's players may have swapped. The other fields go by the
/// places and symbols that the players had at the start, so that they follow the person.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct GameRecord {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    #[serde(rename = "game", serialize_with = "write_game", deserialize_with = "read_game")]
    pub(super) saved: SavedGame,
    /// The results of the earlier games of this series.
    pub(super) score: SeriesScore,
    /// Whether the next player starts the next game.
    pub(super) alternates: bool,
    pub(super) think_ms: Option<u32>,
    pub(super) nodes: Option<u32>,
    pub(super) seed: Option<u32>,
    pub(super) by_link: Option<ByLink>,
}

#[derive(Clone, Default, Deserialize, Serialize)]
pub(super) struct SeriesScore {
    /// In turn order.
    pub(super) wins: Vec<u32>,
    pub(super) draws: u32,
}

/// What a game has whose players send each other links.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct ByLink {
    /// The same on every player's device.
    pub(super) id: String,
    /// The symbol of the player on this device.
    pub(super) here: String,
}

pub(super) const NOTATIONS: [(&str, Notation); 3] =
    [("row-column", Notation::RowColumn), ("xy", Notation::Xy), ("letters", Notation::Letters)];

impl GameRecord {
    pub(super) fn new(saved: SavedGame) -> Self {
        Self {
            version: VERSION,
            saved,
            score: SeriesScore::default(),
            alternates: false,
            think_ms: None,
            nodes: None,
            seed: None,
            by_link: None,
        }
    }

    pub(super) fn game(&self) -> &Game {
        self.saved.game()
    }

    pub(super) fn players(&self) -> &[Player] {
        self.saved.players()
    }

    pub(super) fn choices(&self) -> &[ColourChoice] {
        self.saved.club().choices()
    }

    /// The place that the player in `place` had at the start, or the other way round.
    pub(super) fn across_swap(&self, place: usize) -> usize {
        place ^ usize::from(self.saved.club().is_swapped())
    }

    /// The players with the places and the symbols that they had at the start.
    pub(super) fn starting_players(&self) -> Vec<Player> {
        across_swap(self.players(), self.saved.club())
    }

    /// Puts these players and this notation in place of the game's own.
    pub(super) fn reseat(
        &mut self,
        players: Vec<Player>,
        notation: Notation,
    ) -> Result<(), Failure> {
        self.saved = club_game(self.game().clone(), players, notation, self.saved.club().clone())?;
        Ok(())
    }

    pub(super) fn notation_name(&self) -> &'static str {
        let found = NOTATIONS.into_iter().find(|&(_, it)| it == self.saved.notation());
        found.unwrap_or(NOTATIONS[0]).0
    }

    /// In a game by link, the player on this device.
    pub(super) fn here(&self) -> Option<PlayerId> {
        let here = &self.by_link.as_ref()?.here;
        let place = self.players().iter().position(|player| player.symbol() == here)?;
        Some(PlayerId::new(self.across_swap(place) as u8))
    }

    pub(super) fn resigner(&self) -> Option<PlayerId> {
        self.game().ending().filter(|ending| matches!(ending, Ending::Resignation(_)))?.loser()
    }

    pub(super) fn loser_on_time(&self) -> Option<PlayerId> {
        self.game().ending().filter(|ending| matches!(ending, Ending::Timeout(_)))?.loser()
    }

    /// The score of the series, this game included.
    pub(super) fn score_now(&self) -> SeriesScore {
        let mut score = self.score.clone();
        score.wins.resize(self.players().len(), 0);
        let count = match self.game().winner() {
            Some(winner) => &mut score.wins[self.across_swap(winner.index())],
            None if self.game().is_over()
                && self.game().ending().and_then(Ending::loser).is_none() =>
            {
                &mut score.draws
            }
            None => return score,
        };
        *count = count.saturating_add(1);
        score
    }

    /// This game on an empty board, with full clocks and no choice made.
    pub(super) fn restarted(&self) -> Result<Self, Failure> {
        let (mut game, rules) = (self.game().clone(), self.saved.club().rules());
        game.restart();
        let club = Club {
            clock: rules.time_control.map(|control| GameClock::new(control, game.player_count())),
            opening: rules
                .opening_rule
                .map(|rule| Opening::resume(rule, &[], &game))
                .transpose()?,
        };
        let saved = club_game(game, self.starting_players(), self.saved.notation(), club)?;
        Ok(Self { saved, ..self.clone() })
    }

    /// The next game of the series.
    pub(super) fn next_game(self) -> Result<Self, Failure> {
        let mut next = Self { score: self.score_now(), ..self.restarted()? };
        if self.alternates && self.game().is_over() {
            let mut players = next.players().to_vec();
            players.rotate_left(1);
            next.score.wins.rotate_left(1);
            next.reseat(players, self.saved.notation())?;
        }
        Ok(next)
    }

    /// Tells a new game by link apart from every other.
    pub(super) fn with_new_link_id(mut self, seed: u32) -> Self {
        if let Some(by_link) = &mut self.by_link {
            by_link.id = format!("{seed:08x}");
        }
        self
    }
}

pub(super) fn saved_game(
    game: Game,
    players: Vec<Player>,
    notation: Notation,
) -> Result<SavedGame, Failure> {
    Ok(SavedGame::of(&SessionState::new(game, players)?.with_notation(notation)))
}

/// The `players` are in their places after any swap.
pub(super) fn club_game(
    game: Game,
    players: Vec<Player>,
    notation: Notation,
    club: Club,
) -> Result<SavedGame, Failure> {
    Ok(SavedGame::of(&saved_game(game, players, notation)?.to_state().with_club(club)))
}

/// The players on the other side of the opening's swap, if there was one. Symbols keep their places.
pub(super) fn across_swap(players: &[Player], club: &Club) -> Vec<Player> {
    if !club.is_swapped() {
        return players.to_vec();
    }
    let seat = |(place, person): (&Player, &Player)| {
        person
            .name()
            .into_iter()
            .fold(Player::new(place.symbol(), person.kind()), Player::with_name)
    };
    players.iter().zip(players.iter().rev()).map(seat).collect()
}

/// Stones go by letters, as their players expect, wherever those fit the board.
pub(super) fn usual_notation(game: &Game) -> Notation {
    let fits = Notation::Letters.fits(game.rules().size());
    if fits && Look::of(game) == Look::Stones { Notation::Letters } else { Notation::RowColumn }
}

pub(super) fn known_version<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    match u32::deserialize(from)? {
        VERSION => Ok(VERSION),
        _ => Err(de::Error::custom("it is from a later release of Noughts")),
    }
}

fn write_game<S: Serializer>(saved: &SavedGame, to: S) -> Result<S::Ok, S::Error> {
    serde_json::from_str::<Value>(&saved.to_json()).map_err(ser::Error::custom)?.serialize(to)
}

fn read_game<'de, D: Deserializer<'de>>(from: D) -> Result<SavedGame, D::Error> {
    SavedGame::from_json(&Value::deserialize(from)?.to_string()).map_err(de::Error::custom)
}
