//! A game as the page draws it.

use serde::Serialize;
use serde_json::{Value, json};

use super::catalogue::{self, preset_title, rules_label};
use super::record::GameRecord;
use crate::adapters::record::pair;
use crate::adapters::text::printable;
use crate::adapters::view::look::Look;
use crate::domain::{
    Cell, Game, OpeningRule, OpeningStep, Outcome, Player, PlayerId, SessionState,
};

const MAX_NAME_CHARS: usize = 60;

/// Players are in turn order, and a number that stands for a player is a place in that order.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Summary {
    title: String,
    rules: String,
    look: &'static str,
    size: Option<(usize, usize)>,
    notation: &'static str,
    players: Vec<PlayerSummary>,
    pieces: Vec<Piece>,
    moves: usize,
    last: Option<[i32; 2]>,
    winning_line: Vec<[i32; 2]>,
    forbidden: Vec<Value>,
    /// Whose piece is next. Inside an opening, the other player may be the one to place it.
    to_move: usize,
    actor: usize,
    /// Who placed the last piece.
    last_player: Option<usize>,
    opening: Option<Value>,
    takes_opening_rule: bool,
    outcome: Option<Value>,
    here: Option<usize>,
}

#[derive(Serialize)]
struct PlayerSummary {
    symbol: String,
    name: Option<String>,
    ai: Option<String>,
    seat: usize,
    colour: usize,
}

#[derive(Serialize)]
struct Piece {
    cell: [i32; 2],
    player: usize,
}

impl Summary {
    pub(super) fn of(record: &GameRecord) -> Self {
        let (game, players) = (record.game(), record.players());
        let (rules, look) = (game.rules(), Look::of(game));
        let (first_seat, state) = (first_seat(players), record.saved.to_state());
        let last_player = game.moves().len().checked_sub(1).map(|index| state.mover_of(index));
        let player = |(place, player): (usize, &Player)| {
            let seat = (place + players.len() - first_seat) % players.len();
            PlayerSummary {
                symbol: shortened(player.symbol()),
                name: player.name().map(shortened),
                ai: (!player.is_human()).then(|| catalogue::ai_label(player.kind())),
                seat: record.across_swap(seat),
                // Black always starts. Any other colour stays with its symbol.
                colour: if look == Look::Stones { place } else { seat },
            }
        };
        let piece =
            |(cell, player): (Cell, PlayerId)| Piece { cell: pair(cell), player: player.index() };
        Self {
            title: preset_title(rules)
                .map_or(format!("{} in a row", rules.win_length()), Into::into),
            rules: rules_label(rules),
            look: look.name(),
            size: rules.size().sides(),
            notation: record.notation_name(),
            players: players.iter().enumerate().map(player).collect(),
            pieces: game.marks().map(piece).collect(),
            moves: game.moves().len(),
            last: game.last_move().map(pair),
            winning_line: match game.outcome() {
                Some(Outcome::Won { line, .. }) => line.cells().map(pair).collect(),
                _ => Vec::new(),
            },
            forbidden: (game.forbidden_cells())
                .map(|(cell, foul)| json!({ "cell": pair(cell), "reason": foul.to_string() }))
                .collect(),
            to_move: game.to_move().index(),
            actor: state.actor().index(),
            last_player: last_player.map(PlayerId::index),
            opening: opening(&state),
            takes_opening_rule: OpeningRule::Swap2.check(game).is_ok(),
            outcome: game.is_over().then(|| {
                let [winner, resigned, timed_out] =
                    [game.winner(), record.resigner(), record.loser_on_time()]
                        .map(|it| it.map(PlayerId::index));
                json!({ "winner": winner, "resigned": resigned, "timedOut": timed_out })
            }),
            here: record.here().map(PlayerId::index),
        }
    }
}

/// What the opening rule asks for, and the latest choice for as long as that is news.
fn opening(state: &SessionState) -> Option<Value> {
    const MOVES_AS_NEWS: usize = 2;

    let opening = state.opening()?;
    let (stones, choices) = match state.opening_step() {
        Some(OpeningStep::Place { left }) => (left, &[][..]),
        Some(OpeningStep::Choose { choices, .. }) => (0, choices),
        None => (0, &[][..]),
    };
    let chosen = (state.turns_backwards())
        .take_while(|turn| turn.moves + MOVES_AS_NEWS >= state.game().moves().len())
        .find(|turn| turn.choices < opening.choices().len())
        .map(|turn| json!({ "player": turn.player.index(), "choice": opening.choices()[turn.choices].name() }));
    let choices: Vec<_> = choices.iter().map(|choice| choice.name()).collect();
    let rule = opening.rule().to_string();
    Some(json!({ "rule": rule, "stones": stones, "choices": choices, "chosen": chosen }))
}

/// Where a disc would land, for each column that has room.
pub(super) fn landings(game: &Game) -> Vec<[i32; 2]> {
    let columns = game.rules().size().starting_area().cols();
    columns.filter_map(|col| game.landing(col)).map(pair).collect()
}

/// The place of the player whom the page lists first. It goes by the symbols, which stay the same
/// when the players take turns to start: X, or else the one that sorts first.
fn first_seat(players: &[Player]) -> usize {
    let key = |&place: &usize| (players[place].symbol() != "X", players[place].symbol());
    (0..players.len()).min_by_key(key).unwrap_or(0)
}

fn shortened(text: &str) -> String {
    printable(text).chars().take(MAX_NAME_CHARS).collect()
}
