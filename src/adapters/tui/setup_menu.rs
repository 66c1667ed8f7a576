//! The set-up menu: the games, opponents, starting players, clocks and opening rules that it
//! offers, and the command that carries out a choice:
//! `menu [clock=CLOCK] [opening-rule=RULE] GAME OPPONENT FIRST NAME...`.

use unicode_width::UnicodeWidthStr;

use super::menu::{MENU_COMMAND, MenuOption, MenuRow, NAMES_ONLY, NameField};
use crate::adapters::play::check_name;
use crate::adapters::players::{Ai, AllowedKinds};
use crate::adapters::text::{capitalised, printable};
use crate::adapters::view::clocks::{time_control_in_words, usual_time_controls};
use crate::adapters::view::wording::rules_in_words;
use crate::domain::{
    CommandRow, Effect, Game, KeywordWithText, OpeningRule, Player, PlayerId, Preset, Rejection,
    Rules, SessionState, TimeControl,
};

/// The word that keeps the current game or opponent, even one that the menu does not list.
const SAME: &str = "same";

/// The word for letting the players take turns to start.
const ALTERNATE: &str = "alternate";

/// These start the words of the two minor rows. With nothing after it, each turns its rule off.
const CLOCK: &str = "clock=";
const OPENING_RULE: &str = "opening-rule=";

/// The levels that have a name as well as a number.
const NAMED_LEVELS: [(&str, Ai); 3] = [("2", Ai::EASY), ("5", Ai::MEDIUM), ("8", Ai::HARD)];

/// A wider name would crowd the other choices out of the row for who starts.
const MAX_NAME_WIDTH: usize = 16;

/// The index of the Opponent row among [`rows`].
const OPPONENT_ROW: usize = 1;

pub(super) fn command() -> CommandRow {
    let execute = |words: String, state: &SessionState| {
        effects(&words, state).ok_or(Rejection::Other("Type menu alone, or press m".into()))
    };
    CommandRow::new(KeywordWithText::new(MENU_COMMAND), execute)
}

pub(super) fn rows(state: &SessionState) -> Vec<MenuRow> {
    vec![
        game_row(state),
        opponent_row(state),
        starter_row(state),
        clock_row(state),
        opening_row(state),
    ]
}

/// A field for each player, in seat order.
pub(super) fn name_fields(state: &SessionState) -> Vec<NameField> {
    let field = |id: PlayerId| {
        let name = printable(state.players()[id.index()].name().unwrap_or_default());
        NameField {
            symbol: printable(starting_symbol(id, state)),
            text: name.clone(),
            current: name,
            seat_row: (id == opponent(state)).then_some(OPPONENT_ROW),
        }
    };
    players_by_seat(state).into_iter().map(field).collect()
}

/// The preset's name, or else the board and the winning length.
pub(super) fn game_name(rules: Rules) -> String {
    match Preset::ALL.iter().find(|preset| preset.rules() == rules) {
        Some(&preset) => preset_words(preset).0.into(),
        None => format!("{} on {}", rules.win_length(), rules.size()),
    }
}

/// The preset's label and its description.
fn preset_words(preset: Preset) -> (&'static str, &'static str) {
    match preset {
        Preset::TicTacToe => ("Tic-tac-toe", "Three in a row on a 3x3 board"),
        Preset::FourInARow => ("Four in a row", "Drop discs, and connect four"),
        Preset::Gomoku => ("Gomoku", "Five in a row on a 15x15 board"),
        Preset::Renju => ("Renju", "Gomoku with fouls for who starts"),
        Preset::Infinite => ("Infinite", "Five in a row on an endless board"),
    }
}

fn option(label: impl Into<String>, description: impl Into<String>, word: &str) -> MenuOption {
    MenuOption { label: label.into(), description: description.into(), word: word.into() }
}

/// A row whose option at `current` changes nothing. If no listed option is the current one,
/// `unlisted` is added for that.
fn row(
    title: &'static str,
    mut options: Vec<MenuOption>,
    current: Option<usize>,
    unlisted: MenuOption,
) -> MenuRow {
    let current = current.unwrap_or_else(|| {
        options.push(unlisted);
        options.len() - 1
    });
    options[current].word = SAME.into();
    MenuRow::new(title, options, current)
}

/// The presets that this many people can play.
fn presets(state: &SessionState) -> Vec<Preset> {
    let fits = |preset: &Preset| Game::with_players(preset.rules(), state.players().len()).is_ok();
    Preset::ALL.iter().copied().filter(fits).collect()
}

fn game_row(state: &SessionState) -> MenuRow {
    let (rules, presets) = (state.game().rules(), presets(state));
    let options = presets.iter().map(|preset| {
        let (label, description) = preset_words(*preset);
        option(label, description, preset.name())
    });
    let current = presets.iter().position(|preset| preset.rules() == rules);
    row("Game", options.collect(), current, option("Your own", rules_in_words(rules), SAME))
}

fn opponent_row(state: &SessionState) -> MenuRow {
    let player = &state.players()[opponent(state).index()];
    let human = option("Human", "Take turns at this keyboard", Player::HUMAN);
    let levels = Ai::ALL.into_iter().filter(|ai| ai.name().parse::<u8>().is_ok()).map(|level| {
        match NAMED_LEVELS.into_iter().find(|&(number, _)| number == level.name()) {
            Some((number, ai)) => ai_option(format!("{number} {}", capitalised(ai.name())), ai),
            None => ai_option(level.name().into(), level),
        }
    });
    let expert = ai_option(capitalised(Ai::EXPERT.name()), Ai::EXPERT);
    let options: Vec<_> = [human].into_iter().chain(levels).chain([expert]).collect();

    let named = NAMED_LEVELS.into_iter().find(|&(number, _)| number == player.kind());
    let kind = named.map_or(player.kind(), |(_, ai)| ai.name());
    let current = options.iter().position(|option| option.word == kind);
    row("Opponent", options, current, option("Other", printable(player.label()), SAME))
}

fn ai_option(label: String, ai: Ai) -> MenuOption {
    option(label, format!("Computer: {}", ai.about()), ai.name())
}

fn starter_row(state: &SessionState) -> MenuRow {
    let (players, opponent) = (players_by_seat(state), opponent(state));
    let is_yours = |&id: &PlayerId| id != opponent && state.players()[id.index()].is_human();
    let you_and_one_other = players.len() == 2 && players.iter().any(is_yours);
    let options = players.iter().map(|&id| {
        let symbol = printable(starting_symbol(id, state));
        let name = state.players()[id.index()].name().map(printable);
        let label = match (you_and_one_other, id == opponent) {
            _ if let Some(name) = name.filter(|name| name.width() <= MAX_NAME_WIDTH) => {
                format!("{name} ({symbol})")
            }
            (true, false) => format!("You ({symbol})"),
            (true, true) => format!("Opponent ({symbol})"),
            (false, _) => symbol.clone(),
        };
        option(label, format!("{symbol} starts every game"), starting_symbol(id, state))
    });
    let take_turns = option("Take turns", "The next player starts the next game", ALTERNATE);
    let current = if state.alternates() { players.len() } else { state.seat(state.opener()) };
    MenuRow::new("Who starts", options.chain([take_turns]).collect(), current)
}

/// The usual time controls and, in its place among them, any other that the game has.
fn clock_row(state: &SessionState) -> MenuRow {
    let in_use = state.club().rules().time_control;
    let mut controls: Vec<_> = usual_time_controls().chain(in_use).collect();
    controls.sort_by_key(|control| (control.main(), control.increment()));
    controls.dedup();
    let timed = |&control: &TimeControl| {
        option(control.to_string(), time_control_in_words(control), &format!("{CLOCK}{control}"))
    };
    let options = [option("None", "", CLOCK)].into_iter().chain(controls.iter().map(timed));
    let current = controls.iter().position(|&control| Some(control) == in_use);
    let row = MenuRow::new("Clock", options.collect(), current.map_or(0, |index| index + 1));
    MenuRow { is_minor: true, ..row }
}

fn opening_row(state: &SessionState) -> MenuRow {
    let rule = OpeningRule::Swap2;
    let (about, word) = ("One places 3 stones, the other picks a colour", rule.name());
    let options = vec![
        option("Free", "", OPENING_RULE),
        option(rule.to_string(), about, &format!("{OPENING_RULE}{word}")),
    ];
    // These are in the order of the Game row, whose unlisted rules come last.
    let games = presets(state).into_iter().map(Preset::rules).chain([state.game().rules()]);
    let takes_rule = |rules| {
        Game::with_players(rules, state.players().len()).is_ok_and(|game| rule.check(&game).is_ok())
    };
    let offered_with = (0..).zip(games).filter(|&(_, rules)| takes_rule(rules)).map(|it| it.0);
    let row = MenuRow::new("Opening", options, state.opening().is_some().into());
    MenuRow { is_minor: true, offered_with: Some(offered_with.collect()), ..row }
}

/// The players in seat order, which stays the same whoever starts.
pub(super) fn players_by_seat(state: &SessionState) -> Vec<PlayerId> {
    let mut players: Vec<_> = state.game().turn_order().collect();
    players.sort_by_key(|&player| state.seat(player));
    players
}

/// The symbol that a player had before any swap of colours, and has again in the next game.
fn starting_symbol(player: PlayerId, state: &SessionState) -> &str {
    state.symbol(PlayerId::new((player.index() ^ state.opener().index()) as u8))
}

/// The player whom the Opponent row replaces: the one in the second seat. If that is a human and
/// another seat has an AI, it is the first such AI.
fn opponent(state: &SessionState) -> PlayerId {
    let second = state.second_seat();
    let mut candidates = [second].into_iter().chain(players_by_seat(state));
    candidates.find(|id| !state.players()[id.index()].is_human()).unwrap_or(second)
}

/// The effects of the menu's command, or `None` unless its words are valid.
fn effects(text: &str, state: &SessionState) -> Option<Vec<Effect>> {
    let mut words = shlex::split(text)?;
    let club_rules = take_club_rules(&mut words, state)?;
    let (mut effects, first, names) = match &words[..] {
        [word, names @ ..] if word == NAMES_ONLY => (Vec::new(), PlayerId::FIRST, names),
        [game, kind, starter, names @ ..] => {
            let (mut effects, first) = new_game_effects(game, kind, starter, state)?;
            effects.insert(0, club_rules);
            (effects, first, names)
        }
        _ => return None,
    };
    for (player, name) in players_by_seat(state).into_iter().zip(names) {
        let player = renumbered(player, first, state);
        effects.push(Effect::Name { player, name: check_name(name).ok() });
    }
    // A change of name has no message, so this is what tells the screen.
    effects.push(Effect::ShowBoard(None));
    Some(effects)
}

/// Takes the minor rows' words off the start of `words`. What they leave out stays as it is.
fn take_club_rules(words: &mut Vec<String>, state: &SessionState) -> Option<Effect> {
    let mut rules = state.club().rules();
    while let Some(word) = words.first() {
        match (word.strip_prefix(CLOCK), word.strip_prefix(OPENING_RULE)) {
            (Some(""), _) => rules.time_control = None,
            (Some(control), _) => rules.time_control = Some(control.parse().ok()?),
            (_, Some("")) => rules.opening_rule = None,
            (_, Some(rule)) => rules.opening_rule = Some(rule.parse().ok()?),
            (None, None) => break,
        }
        words.remove(0);
    }
    Some(Effect::NextGame { time_control: rules.time_control, opening_rule: rules.opening_rule })
}

/// The number that `player` has in a new game that `first` starts.
fn renumbered(player: PlayerId, first: PlayerId, state: &SessionState) -> PlayerId {
    let count = state.players().len();
    PlayerId::new(((player.index() + count - first.index()) % count) as u8)
}

/// The effects that start the chosen game, and the player who starts it.
fn new_game_effects(
    game: &str,
    kind: &str,
    starter: &str,
    state: &SessionState,
) -> Option<(Vec<Effect>, PlayerId)> {
    let preset = if game == SAME { None } else { Some(game.parse::<Preset>().ok()?) };
    let first = match starter {
        ALTERNATE if state.alternates() && state.game().is_over() => {
            PlayerId::new(1 - state.opener().index() as u8)
        }
        ALTERNATE => state.opener(),
        symbol => {
            state.game().turn_order().find(|&player| starting_symbol(player, state) == symbol)?
        }
    };
    let rules = preset.map_or(state.game().rules(), Preset::rules);
    let mut effects = vec![
        Effect::Alternate(starter == ALTERNATE),
        Effect::NewGame { rules, notation: preset.map(Preset::notation), first: Some(first) },
    ];
    if kind != SAME {
        if kind != Player::HUMAN {
            AllowedKinds::AiOrOff.parse(kind).ok()?;
        }
        let player = renumbered(opponent(state), first, state);
        effects.push(Effect::Seat { player, kind: kind.into() });
    }
    Some((effects, first))
}

#[cfg(test)]
mod tests {
    use super::{command, rows};
    use crate::adapters::CapturedOutput;
    use crate::adapters::players::Ai;
    use crate::domain::{Notation, Preset, Rejection, Rules, Seat, Session, SessionBuilder};

    type TestSession = Session<(), CapturedOutput>;

    fn new_session(rules: Rules, seats: Vec<(&str, Seat)>) -> TestSession {
        let maker = |kind: &str| {
            Ai::ALL.into_iter().find(|ai| ai.name() == kind).map(Ai::seat).ok_or(Rejection::NoAi)
        };
        let mut builder = SessionBuilder::new(rules).with_ai_command(maker).add_command(command());
        for (symbol, seat) in seats {
            builder = builder.add_player(symbol, seat);
        }
        builder.build((), CapturedOutput::new()).unwrap()
    }

    fn against(seat: Seat) -> TestSession {
        new_session(Rules::default(), vec![("X", Seat::human()), ("O", seat)])
    }

    fn current_labels(session: &TestSession) -> Vec<String> {
        let rows = rows(session.state());
        rows.iter().take(3).map(|row| row.options[row.current].label.clone()).collect()
    }

    fn order_of_play(session: &TestSession) -> Vec<(&str, &str)> {
        session.state().players().iter().map(|player| (player.symbol(), player.kind())).collect()
    }

    #[test]
    fn every_choice_takes_effect() {
        let mut session = against(Ai::EASY.seat());
        let [games, opponents, starters] = [5, 11, 3];
        for choice in 0..games * opponents * starters {
            let rows = rows(session.state());
            let indices = [choice % games, choice % opponents, choice % starters];
            let chosen = || rows.iter().zip(indices).map(|(row, index)| &row.options[index]);
            let words: Vec<_> = chosen().map(|option| option.word.as_str()).collect();
            session.submit(format!("menu {}", words.join(" "))).unwrap();
            assert_eq!(
                current_labels(&session),
                Vec::from_iter(chosen().map(|option| option.label.clone()))
            );
            assert!(order_of_play(&session).contains(&("X", "human")));
        }
        assert_eq!(session.output().rejection_count(), 0);
    }

    #[test]
    fn a_preset_brings_its_notation_and_the_opponent_keeps_its_symbol() {
        let mut session = against(Seat::human());
        session.submit("menu renju hard O").unwrap();
        assert_eq!(session.state().game().rules(), Preset::Renju.rules());
        assert_eq!(session.state().notation(), Notation::Letters);
        assert_eq!(order_of_play(&session), [("O", "hard"), ("X", "human")]);
    }

    #[test]
    fn names_go_by_seat_whoever_starts() {
        let mut session = against(Ai::EASY.seat());
        session.submit("menu same human O 'Mia Rose' Dad").unwrap();
        let labels = session.state().players().iter().map(|player| player.label());
        assert_eq!(Vec::from_iter(labels), ["Dad", "Mia Rose"]);
    }

    #[test]
    fn taking_turns_goes_on_through_the_menu() {
        let mut session = against(Seat::human());
        for line in ["menu same same alternate", "resign", "menu gomoku same alternate"] {
            session.submit(line).unwrap();
        }
        assert_eq!(order_of_play(&session), [("O", "human"), ("X", "human")]);
    }

    #[test]
    fn unlisted_rules_and_players_are_offered_and_kept() {
        let rules = Rules::new("4x6".parse().unwrap());
        let chain = Ai::ALL.into_iter().find(|ai| ai.name() == "chain").unwrap().seat();
        let mut session =
            new_session(rules, vec![("A", chain), ("B", Seat::human()), ("C", Seat::human())]);
        assert_eq!(current_labels(&session), ["Your own", "Other", "A"]);
        assert!(rows(session.state())[0].options.iter().all(|option| option.label != "Renju"));

        session.submit("menu same 9 C").unwrap();
        assert_eq!(session.state().game().rules(), rules);
        assert_eq!(order_of_play(&session), [("C", "human"), ("A", "9"), ("B", "human")]);
    }

    #[test]
    fn a_mistyped_choice_changes_nothing() {
        let mut session = against(Seat::human());
        session.submit("2 2").unwrap();
        let lines = ["menu", "menu chess same X", "menu same bot:ls X", "menu same same Z"];
        for line in lines {
            session.submit(line).unwrap();
        }
        assert_eq!(session.output().rejection_count(), lines.len());
        assert_eq!(session.state().game().moves().len(), 1);
    }
}
