//! Games on the full screen, for `noughts play` and `--io tui`.

use std::path::PathBuf;

use noughts::adapters::ConsoleWriter;
use noughts::internal::data_folder;
use noughts::internal::full_screen::{self, KeptGame, Opening, Recorder, RememberedSetup};
use noughts::internal::play::{FirstPlayer, GameSetup};
use noughts::internal::players::{Ai, PlayerKind};
use noughts::internal::rules::RuleChoice;
use noughts::internal::saved::LoadedGame;
use noughts::{
    Exit, Game, Message, OutputSink, PortError, Preset, SessionBuilder, SessionState, StopFlag,
};

use crate::failure::warn;
use crate::play::GameFlags;
use crate::{signals, wants_colour};

/// `noughts --io tui`: goes straight to the game, and leaves the data folder alone.
pub fn run(
    flags: &GameFlags,
    loaded: Option<&LoadedGame>,
    setup: GameSetup,
    game: Game,
    stop: &StopFlag,
) -> anyhow::Result<()> {
    let builder = flags.builder(setup, game, ignore_stderr)?;
    play(builder, flags, loaded, Opening::Game, None, stop)
}

/// `noughts play`: opens at the menu. What the flags leave open comes from the remembered set-up.
pub fn run_from_menu(flags: &GameFlags) -> anyhow::Result<()> {
    let stop = signals::watch(signals::LONG_GRACE)?;
    let loaded = flags.position.open(None)?;
    let folder = data_folder();
    let remembered = match folder.as_deref().map(RememberedSetup::load) {
        Some(Ok(remembered)) => remembered.filter(|_| loaded.is_none()),
        Some(Err(cause)) => {
            warn(&format!("note: the last set-up was not used: {cause}"));
            None
        }
        None => {
            warn("note: there is no home folder, so no game is kept; set NOUGHTS_HOME to a folder");
            None
        }
    };

    let mut game = flags.starting_game(loaded.as_ref())?;
    let rule_flags = &flags.position.rules;
    let has_rule_flags = rule_flags.choice() != RuleChoice::default() || rule_flags.moves.is_some();
    let mut setup = flags.setup(loaded.as_ref(), &game, &stop)?;
    let easy = PlayerKind::Ai(Ai::EASY);
    let remembered_players;
    match &remembered {
        Some(remembered) if setup.players.is_empty() => {
            // A program that the user has named may not support the remembered rules.
            if !has_rule_flags && !setup.ai.is_some_and(PlayerKind::starts_a_program) {
                game = Game::new(remembered.rules);
                let preset = Preset::ALL.iter().find(|preset| preset.rules() == remembered.rules);
                setup.usual_notation = preset.map(|preset| preset.notation()).unwrap_or_default();
            }
            remembered_players = remembered.players_against(setup.ai);
            setup.players = &remembered_players;
            setup.first = setup.first.or(Some(&remembered.first));
            setup.clock = setup.clock.or(remembered.clock);
            let opening_rule = remembered.opening_rule.filter(|rule| rule.check(&game).is_ok());
            setup.opening_rule = setup.opening_rule.or(opening_rule);
        }
        _ if loaded.is_none() => setup.ai = setup.ai.or(Some(&easy)),
        _ => {}
    }
    let builder = flags.builder(setup, game, ignore_stderr)?;
    play(builder, flags, loaded.as_ref(), Opening::Menu, folder, &stop)
}

/// A bot's standard error would garble the screen.
fn ignore_stderr(_: &str) {}

/// Plays on the terminal's alternate screen, and then prints the last position to the ordinary one.
/// A kept game may have other players, so each one that the user opens gets a new session.
fn play(
    builder: SessionBuilder,
    flags: &GameFlags,
    loaded: Option<&LoadedGame>,
    opening: Opening,
    folder: Option<PathBuf>,
    stop: &StopFlag,
) -> anyhow::Result<()> {
    let (input, output) =
        full_screen::open(opening, folder.as_deref(), stop.clone()).map_err(|error| {
            anyhow::anyhow!("{error}; the console works anywhere: noughts --io console")
        })?;
    let output = flags.with_autosave(loaded, Box::new(output))?;
    let output = Recorder::new(output, folder, loaded.is_some());
    let mut session = full_screen::prepare(builder).build(input, output)?;
    let mut exit = session.run()?;
    while let Some(kept) = full_screen::take_opened_game(session.input()) {
        let builder = resume(&kept, session.state().alternates(), flags, stop)?;
        let (input, mut output) = session.into_ports();
        output.resume(&kept);
        session = full_screen::prepare(builder).build(input, output)?;
        exit = session.run()?;
    }
    let state = session.state().clone();
    // Dropping the ports restores the terminal.
    drop(session);
    if signals::exit_code().is_none() {
        print_summary(&state, exit)?;
    }
    Ok(())
}

/// A session for a kept game, with that game's own players and notation.
fn resume(
    kept: &KeptGame,
    alternates: bool,
    flags: &GameFlags,
    stop: &StopFlag,
) -> anyhow::Result<SessionBuilder> {
    let saved = kept.playable();
    // The notation is checked against 3x3, so that `--notation letters` cannot refuse a kept game.
    let asked = flags.setup(None, SessionState::default().game(), stop)?;
    let setup = GameSetup {
        loaded: Some(&saved),
        players: &[],
        ai: None,
        names: &[],
        first: alternates.then_some(&FirstPlayer::Alternate),
        usual_notation: saved.notation(),
        clock: None,
        opening_rule: None,
        ..asked
    };
    flags.builder(setup, saved.game().clone(), ignore_stderr)
}

/// Prints the last position, the result and the score.
fn print_summary(state: &SessionState, exit: Exit) -> Result<(), PortError> {
    let mut console = ConsoleWriter::stdout().with_colour(wants_colour());
    console.emit(&Message::Board(None), state)?;
    if let Some(outcome) = state.game().outcome() {
        console.emit(&Message::GameOver(outcome.clone()), state)?;
    }
    console.emit(&Message::Score, state)?;
    // No signal arrived, so an interruption means that the user quit while an AI was thinking.
    if matches!(exit, Exit::Quit | Exit::Interrupted) {
        console.emit(&Message::Goodbye(Exit::Quit), state)?;
    }
    Ok(())
}
