//! Checks that neither `save` nor the autosave ever overwrites a game or another program's file.

use std::fs;
use std::path::{Path, PathBuf};

use noughts::adapters::*;
use noughts::*;

use super::{PLAIN, saved};
use crate::{cell, game, humans, run};

fn moves_in(path: &Path) -> Vec<Cell> {
    SavedGame::load(path).unwrap().game().moves().to_vec()
}

fn names_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into()).collect();
    names.sort();
    names
}

/// Plays the lines on 3x3, where `save` stands for saving to the path.
fn saving(path: &Path, lines: &[&str]) -> String {
    let save = format!("save \"{}\"", path.display());
    let lines: Vec<_> = lines.iter().map(|&l| if l == "save" { &save } else { l }).collect();
    run(humans(game("3", 3, "")).add_command(save_command()), &lines).1.transcript().to_string()
}

#[test]
fn saving_the_same_game_again_keeps_no_copy() {
    for name in ["g.json", "g.sgf", "g.psq"] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        saving(&path, &["1 1", "save", "2 2", "save", "undo", "3 3", "save"]);
        let transcript = saving(&path, &["1 1", "3 3", "1 2", "resign", "save"]);
        assert!(transcript.contains("Saved to") && !transcript.contains("kept"), "{transcript}");
        assert_eq!(names_in(&folder), [Path::new(name)]);
    }
}

#[test]
fn each_other_game_is_kept_under_a_name_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("g.json"), PLAIN).unwrap();
    fs::write(path("g.1.json"), "Dear all").unwrap();
    let transcript = saving(&path("g.json"), &["1 1", "save", "resign", "y", "3 3", "save"]);

    assert_eq!(fs::read_to_string(path("g.1.json")).unwrap(), "Dear all");
    assert_eq!(fs::read_to_string(path("g.2.json")).unwrap(), PLAIN);
    assert_eq!(moves_in(&path("g.3.json")), [cell("1,1")]);
    assert_eq!(moves_in(&path("g.json")), [cell("3,3")]);
    for name in ["g.2.json", "g.3.json"] {
        assert!(transcript.contains(&format!("kept as {}", path(name).display())), "{transcript}");
    }
}

#[test]
fn another_programs_file_is_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("g.sgf", "(;FF[4]GM[4]CA[UTF-8]AP[Noughts]SZ[3]\n;B[aa]C[my notes])\n"),
        ("g.psq", "Piskvorky 3x3, 0:0, 0\r\n1,1,1500\r\n-1\r\n"),
        ("g.txt", "a3"),
    ] {
        let path = folder.path().join(name);
        fs::write(&path, text).unwrap();
        assert!(saving(&path, &["1 1", "save"]).contains("so it is left as it is"));
        assert!(saved(game("3", 3, "1,1")).save(&path).is_err());
        assert!(Autosave::new(CapturedOutput::new(), &path).is_err());
        let output = Autosave::replacing(CapturedOutput::new(), &path);
        humans(game("3", 3, "")).build(ScriptedInput::new(["1 1"]), output).unwrap().run().unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_game_too_large_to_load_is_not_written() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game("3", 3, "");
    game.end(Ending::Forfeit { player: PlayerId::FIRST, reason: "?".repeat(16 << 20) }).unwrap();
    let error = saved(game).save(folder.path().join("g.json")).unwrap_err();
    assert!(error.to_string().contains("over 16 MiB") && names_in(&folder).is_empty());
}

#[cfg(unix)]
#[test]
fn save_follows_a_dangling_link_or_names_the_cause() {
    use std::os::unix::fs::symlink;

    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    for (link, target) in [("a", "b"), ("b", "real.json"), ("lost", "gone/g"), ("loop", "loop")] {
        symlink(target, path(link)).unwrap();
    }
    let saved = saved(game("3", 3, "1,1"));
    saved.save(path("a")).unwrap();
    assert!(path("a").is_symlink() && moves_in(&path("real.json")) == [cell("1,1")]);
    assert!(saved.save(path("lost")).unwrap_err().to_string().contains("gone: No such file"));
    assert!(saved.save(path("loop")).unwrap_err().to_string().contains("symbolic links"));
}

#[test]
fn two_autosaves_of_one_file_lose_neither_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("g.json");
    let start = game("3", 3, "1,1");
    saved(start.clone()).save(&path).unwrap();
    let [mut first, mut second] = [CapturedOutput::new(), CapturedOutput::new()];
    let runs = [
        (Autosave::replacing(&mut first, &path), ["undo", "2 2", "1 2"]),
        (Autosave::replacing(&mut second, &path), ["3 3", "3 2", "3 1"]),
    ];
    for (output, lines) in runs {
        assert!(format!("{output:?}").contains("g.json"));
        humans(start.clone()).build(ScriptedInput::new(lines), output).unwrap().run().unwrap();
    }

    assert_eq!(moves_in(&path), [cell("2,2"), cell("1,2")]);
    assert_eq!(moves_in(&folder.path().join("g.1.json")).len(), 4);
    assert!(!first.transcript().contains("autosave"));
    assert_eq!(second.transcript().matches("g.1.json from now on").count(), 1);
}

#[test]
fn save_replaces_a_saved_game_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let newer = PLAIN.replace("\"version\": 1", "\"version\": 4");
    for (name, text) in [("My Game.json", PLAIN), ("essay.txt", "Dear all"), ("newer.json", &newer)]
    {
        fs::write(path(name), text).unwrap();
    }
    let targets = ["essay.txt", "newer.json", "missing/game.json", "", "My Game.json"];
    let lines = targets.map(|name| format!("SAVE {}", path(name).display()));
    let (_, output) = run(
        humans(game("3", 3, "3,3")).add_command(save_command()),
        &lines.each_ref().map(String::as_str),
    );

    assert_eq!(output.rejection_count(), 4);
    assert_eq!(moves_in(&path("My Game.json")), [cell("3,3")]);
    assert_eq!(fs::read_to_string(path("essay.txt")).unwrap(), "Dear all");
    assert_eq!(fs::read_to_string(path("newer.json")).unwrap(), newer);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4, "a temporary file was left behind");
    assert_eq!(fs::read_to_string(path("My Game.1.json")).unwrap(), PLAIN);
}

#[cfg(unix)]
#[test]
fn save_writes_through_a_link_and_keeps_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real.json"), folder.path().join("link.json"));
    fs::write(&real, PLAIN).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    SavedGame::of(&SessionState::default()).save(&link).unwrap();
    assert!(link.is_symlink() && moves_in(&real).is_empty());
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn the_autosave_holds_the_latest_game_that_has_a_move() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("auto.json");
    let script = [
        ("board", None),
        ("1 1", Some(1)),
        ("2 2", Some(2)),
        ("undo", Some(1)),
        ("resign", Some(1)),
        ("y", Some(1)),
    ];
    let input = ScriptedInput::new(script.map(|(line, _)| line));
    let output = Autosave::new(CapturedOutput::new(), &path).unwrap();
    let mut session = humans(game("3", 3, "")).build(input, output).unwrap();
    session.step().unwrap();
    for (line, moves) in script {
        session.step().unwrap();
        assert_eq!(path.exists().then(|| moves_in(&path).len()), moves, "after {line}");
    }
    assert_eq!(
        SavedGame::load(&path).unwrap().game().ending(),
        Some(&Ending::Resignation(PlayerId::SECOND))
    );
    assert!(Autosave::new(CapturedOutput::new(), &path).is_err(), "an earlier game would be lost");
}

#[test]
fn a_failed_autosave_is_reported_once_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let taken = folder.path().join("taken.json");
    for path in [folder.path().join("missing/auto.json"), taken.clone()] {
        let mut captured = CapturedOutput::new();
        let output = Autosave::new(&mut captured, &path).unwrap();
        if path == taken {
            fs::write(&taken, PLAIN).unwrap();
        }
        let mut session =
            humans(game("3", 3, "")).build(ScriptedInput::new(["3 3", "1 2"]), output).unwrap();
        session.run().unwrap();
        assert_eq!(session.state().game().moves().len(), 2);
        assert_eq!(
            captured.transcript().matches("Could not autosave").count(),
            1,
            "{}",
            captured.transcript()
        );
    }
    assert_eq!(fs::read_to_string(taken).unwrap(), PLAIN);
}

#[test]
fn whatever_the_save_command_writes_loads() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["w.json", "w.sgf", "w.psq"] {
        let path = folder.path().join(name);
        saving(&path, &["1 2", "3 3", "save"]);
        assert_eq!(SavedGame::load(path).unwrap(), saved(game("3", 3, "1,2 3,3")));
    }
}

#[test]
fn a_file_from_an_earlier_release_is_still_replaced() {
    for (name, text) in [
        ("g.sgf", "(;FF[4]GM[4]CA[UTF-8]AP[Noughts]SZ[3]\n;B[bb])\n"),
        ("g.psq", "Piskvorky 3x3, 0:0, 0\r\n2,2,0\r\nX\r\neasy\r\n-1\r\n"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, text).unwrap();
        assert!(saving(&path, &["1 1", "save"]).contains("kept as"), "{name}");
        assert_eq!(moves_in(&path), [cell("1,1")]);
    }
}
