//! Tests of what the data folder holds after a session.

use std::fs;
use std::path::{Path, PathBuf};

use super::games::{GameFolder, KeptGame};
use super::recorder::Recorder;
use super::setup::RememberedSetup;
use crate::adapters::CapturedOutput;
use crate::adapters::play::FirstPlayer;
use crate::adapters::players::Ai;
use crate::domain::{Game, Player, Preset, Rules, Seat, Session, SessionBuilder, Status};

type TestSession = Session<(), Recorder<CapturedOutput>>;

const X_WINS: [&str; 5] = ["1 1", "2 1", "1 2", "2 2", "1 3"];

fn fixture() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/data-folder-1")
}

fn two_humans(game: Game) -> SessionBuilder {
    SessionBuilder::resume(game).add_player("X", Seat::human()).add_player("O", Seat::human())
}

fn start(folder: &Path, resumed: Option<&KeptGame>) -> TestSession {
    let mut recorder = Recorder::new(CapturedOutput::new(), Some(folder.into()), false);
    let mut game = Game::new(Rules::default());
    if let Some(kept) = resumed {
        recorder.resume(kept);
        game = kept.playable().into_game();
    }
    two_humans(game).build((), recorder).unwrap()
}

fn enter(session: &mut TestSession, lines: &[&str]) {
    for line in lines {
        session.submit(*line).unwrap();
        while session.advance().unwrap() == Status::Ready {}
    }
}

/// The number of moves in each kept game, with the latest game first.
fn lengths(folder: &Path) -> Vec<usize> {
    let files = GameFolder::within(folder).list();
    files.iter().map(|file| file.open().unwrap().saved().game().moves().len()).collect()
}

#[test]
fn the_first_version_of_the_folder_opens() {
    let players = [Player::human("X").with_name("Mia"), Player::new("O", "1")];
    let rules = Preset::FourInARow.rules();
    let expected = RememberedSetup {
        rules,
        players,
        first: FirstPlayer::Alternate,
        clock: None,
        opening_rule: None,
    };
    assert_eq!(RememberedSetup::load(&fixture()), Ok(Some(expected)));
    assert_eq!(lengths(&fixture()), [5, 2]);
    let unfinished = GameFolder::within(&fixture()).latest_unfinished().unwrap();
    assert_eq!(unfinished.saved().game().rules(), rules);
}

#[test]
fn a_set_up_that_was_edited_on_windows_means_the_same() {
    let text = fs::read_to_string(fixture().join("setup.json")).unwrap();
    let edited =
        format!("\u{feff}{}", text.replace("alternate", " Alternate").replace('\n', "\r\n"));
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("setup.json"), edited).unwrap();
    assert_eq!(RememberedSetup::load(folder.path()), RememberedSetup::load(&fixture()));
}

#[test]
fn each_game_has_one_file_and_a_result_outlives_an_undo() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = start(folder.path(), None);
    enter(&mut session, &["3 3", "new", "new", "undo", "2 2", "new"]);
    assert_eq!(lengths(folder.path()), [2]);
    enter(&mut session, &X_WINS);
    enter(&mut session, &["undo", "redo", "undo", "undo"]);
    assert_eq!(lengths(folder.path()), [5, 2]);
    enter(&mut session, &["3 3"]);
    assert_eq!(lengths(folder.path()), [4, 5, 2]);
}

#[test]
fn two_runs_that_continue_one_game_both_keep_theirs() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = start(folder.path(), None);
    enter(&mut first, &["1 1"]);
    let kept = GameFolder::within(folder.path()).latest_unfinished().unwrap();
    let (mut second, mut third) =
        (start(folder.path(), Some(&kept)), start(folder.path(), Some(&kept)));
    enter(&mut second, &["2 2", "2 3", "3 2"]);
    assert_eq!(lengths(folder.path()), [4]);
    enter(&mut first, &["3 3", "2 1"]);
    enter(&mut third, &["1 2"]);
    assert_eq!(lengths(folder.path()), [2, 3, 4]);
}

#[test]
fn a_game_between_ais_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let recorder = Recorder::new(CapturedOutput::new(), Some(folder.path().into()), false);
    let builder = SessionBuilder::new(Rules::default())
        .add_player("X", Ai::EASY.seat())
        .add_player("O", Ai::EASY.seat());
    let mut session = builder.build((), recorder).unwrap();
    while session.advance().unwrap() == Status::Ready {}
    assert!(session.state().game().is_over());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_once() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut output = CapturedOutput::new();
    let recorder = Recorder::new(&mut output, Some(file.path().into()), false);
    let mut session = two_humans(Game::new(Rules::default())).build((), recorder).unwrap();
    for line in X_WINS.into_iter().chain(["y", "2 2"]) {
        session.submit(line).unwrap();
    }
    assert_eq!(session.state().game().moves().len(), 1);
    drop(session);
    assert_eq!(output.transcript().matches("Cannot write to").count(), 1);
}

#[test]
fn a_newer_set_up_is_left_alone_and_a_damaged_one_is_set_aside() {
    let with_a_bot =
        fs::read_to_string(fixture().join("setup.json")).unwrap().replace("\"1\"", "\"bot:ls\"");
    for (text, cause, kept_as) in [
        (r#"{"version": 2}"#, "newer release", "setup.json"),
        ("{", "line 1", "setup.damaged.json"),
        (&with_a_bot, "never starts a program", "setup.damaged.json"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("setup.json"), text).unwrap();
        assert!(RememberedSetup::load(folder.path()).unwrap_err().contains(cause));
        enter(&mut start(folder.path(), None), &["1 1"]);
        assert_eq!(fs::read_to_string(folder.path().join(kept_as)).unwrap(), text);
    }
}
