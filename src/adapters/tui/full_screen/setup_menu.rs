//! What the menu offers, and the command that carries out a choice: `menu GAME OPPONENT FIRST`.

use crate::adapters::players::{Ai, Allowed};
use crate::adapters::text::printable;
use crate::adapters::tui::{MENU, MenuOption, MenuRow};
use crate::adapters::view::wording::rules_in_force;
use crate::domain::{
    CommandRow, Effect, Game, KeywordWithText, Player, PlayerId, Preset, Rejection, SessionState,
};

/// The word for the game or the opponent that is in force, whatever flags or commands chose it.
const SAME: &str = "same";
const ALTERNATE: &str = "alternate";

/// The levels that have names too.
const NAMED: [(&str, Ai); 3] = [("2", Ai::EASY), ("5", Ai::MEDIUM), ("8", Ai::HARD)];

pub(super) fn rows(state: &SessionState) -> Vec<MenuRow> {
    vec![games(state), opponents(state), starters(state)]
}

fn option(label: impl Into<String>, about: impl Into<String>, word: &str) -> MenuOption {
    MenuOption { label: label.into(), about: about.into(), word: word.into() }
}

/// A row in which the option at `current`, or else `other`, stands for no change.
fn row(
    title: &'static str,
    mut options: Vec<MenuOption>,
    current: Option<usize>,
    other: MenuOption,
) -> MenuRow {
    let current = current.unwrap_or_else(|| {
        options.push(other);
        options.len() - 1
    });
    options[current].word = SAME.into();
    MenuRow { title, options, current }
}

fn games(state: &SessionState) -> MenuRow {
    let rules = state.game().rules();
    let seats_all = |preset: &Preset| Game::with_players(preset.rules(), state.players().len());
    let presets: Vec<_> = Preset::ALL.iter().filter(|preset| seats_all(preset).is_ok()).collect();
    let options = presets.iter().map(|preset| {
        let (label, about) = match preset {
            Preset::TicTacToe => ("Tic-tac-toe", "Three in a row on a 3x3 board"),
            Preset::FourInARow => ("Four in a row", "Drop discs, and connect four"),
            Preset::Gomoku => ("Gomoku", "Five in a row on a 15x15 board"),
            Preset::Renju => ("Renju", "Gomoku with fouls for who starts"),
            Preset::Infinite => ("Infinite", "Five in a row on an endless board"),
        };
        option(label, about, preset.name())
    });
    let current = presets.iter().position(|preset| preset.rules() == rules);
    row("Game", options.collect(), current, option("Your own", rules_in_force(rules), SAME))
}

fn opponents(state: &SessionState) -> MenuRow {
    let player = &state.players()[opponent(state).index()];
    let human = option("Human", "Take turns at this keyboard", Player::HUMAN);
    let levels = Ai::ALL.into_iter().filter(|ai| ai.name().parse::<u8>().is_ok()).map(|level| {
        match NAMED.into_iter().find(|&(number, _)| number == level.name()) {
            Some((number, ai)) => computer(format!("{number} {}", capitalised(ai.name())), ai),
            None => computer(level.name().into(), level),
        }
    });
    let expert = computer(capitalised(Ai::EXPERT.name()), Ai::EXPERT);
    let options: Vec<_> = [human].into_iter().chain(levels).chain([expert]).collect();

    let named = NAMED.into_iter().find(|&(number, _)| number == player.kind());
    let kind = named.map_or(player.kind(), |(_, ai)| ai.name());
    let current = options.iter().position(|option| option.word == kind);
    row("Opponent", options, current, option("Other", printable(player.label()), SAME))
}

fn computer(label: String, ai: Ai) -> MenuOption {
    option(label, format!("Computer: {}", ai.about()), ai.name())
}

fn capitalised(name: &str) -> String {
    let (first, rest) = name.split_at(1);
    first.to_uppercase() + rest
}

fn starters(state: &SessionState) -> MenuRow {
    let (players, opponent) = (seated(state), opponent(state));
    let is_yours = |&id: &PlayerId| id != opponent && state.players()[id.index()].is_human();
    let you_and_one_other = players.len() == 2 && players.iter().any(is_yours);
    let options = players.iter().map(|&id| {
        let symbol = printable(state.symbol(id));
        let label = match (you_and_one_other, id == opponent) {
            (true, false) => format!("You ({symbol})"),
            (true, true) => format!("Opponent ({symbol})"),
            (false, _) => symbol.clone(),
        };
        option(label, format!("{symbol} starts every game"), state.symbol(id))
    });
    let turns = option("Take turns", "The next player starts the next game", ALTERNATE);
    let current = if state.alternates() { players.len() } else { state.seat(PlayerId::FIRST) };
    MenuRow { title: "Who starts", options: options.chain([turns]).collect(), current }
}

/// The players in the order of seating.
fn seated(state: &SessionState) -> Vec<PlayerId> {
    let mut players: Vec<_> = state.game().turn_order().collect();
    players.sort_by_key(|&player| state.seat(player));
    players
}

/// The second seat, unless a human has it and an AI has another.
fn opponent(state: &SessionState) -> PlayerId {
    let second = state.second_seat();
    let mut candidates = [second].into_iter().chain(seated(state));
    candidates.find(|id| !state.players()[id.index()].is_human()).unwrap_or(second)
}

pub(super) fn command() -> CommandRow {
    CommandRow::new(KeywordWithText::new(MENU), |words: String, state: &SessionState| {
        effects(&words, state).ok_or(Rejection::Other("Type menu alone, or press m".into()))
    })
}

fn effects(words: &str, state: &SessionState) -> Option<Vec<Effect>> {
    let [game, kind, starter] = words.split_whitespace().collect::<Vec<_>>().try_into().ok()?;
    let preset = if game == SAME { None } else { Some(game.parse::<Preset>().ok()?) };
    let first = match starter {
        ALTERNATE => PlayerId::new((state.alternates() && state.game().is_over()).into()),
        symbol => state.game().turn_order().find(|&player| state.symbol(player) == symbol)?,
    };
    let rules = preset.map_or(state.game().rules(), Preset::rules);
    let mut effects = vec![
        Effect::Alternate(starter == ALTERNATE),
        Effect::NewGame { rules, notation: preset.map(Preset::notation), first: Some(first) },
    ];
    if kind != SAME {
        if kind != Player::HUMAN {
            Allowed::AiOrOff.parse(kind).ok()?;
        }
        // By then the new game has begun, and the players count from whoever starts it.
        let count = state.players().len();
        let place = (opponent(state).index() + count - first.index()) % count;
        effects.push(Effect::Seat { player: PlayerId::new(place as u8), kind: kind.into() });
    }
    Some(effects)
}
