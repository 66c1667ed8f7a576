//! Kaggle's ConnectX agents as players.

use std::fs;

use serde_json::{Value, json};

use crate::bots::is_alive;
use crate::{Desk, eventually};

const FIRST_FREE: &str = "def act(obs):\n    return obs.board.index(0)\n";

/// The standing of the agent after two games against `random`, and what it printed.
fn play(source: impl AsRef<[u8]>, flags: &str) -> (Value, String) {
    let desk = Desk::new();
    desk.write("agent.py", source);
    let arguments = "match a=connectx:agent.py random --game connect4 --games 2 --seed 1 --json";
    let run = desk.run(&format!("{arguments} {flags}"), "");
    let results: Value = serde_json::from_str(&run.out).expect(&run.err);
    (results["standings"][0].clone(), run.err)
}

#[test]
fn an_agent_gets_kaggles_observation_and_configuration() {
    let desk = Desk::new();
    desk.write(
        "agent.py",
        "import copy, json\n\
         def act(obs, config):\n    \
             json.dump([obs, config], open('seen.json', 'w'))\n    \
             return copy.deepcopy(obs).mark + config['inarow'] - config.rows\n",
    );
    let flags = "--board 3x4 --win 3 --gravity --moves 114 --think 2s";
    assert_eq!(desk.output(&format!("suggest --ai connectx:agent.py {flags}"), ""), "3 3\n");
    let seen: Value = serde_json::from_str(&desk.read("seen.json")).unwrap();
    let board = [0, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 1];
    assert_eq!(
        seen[0],
        json!({"board": board, "mark": 2, "step": 3, "remainingOverageTime": 60.0})
    );
    let fields = ["rows", "columns", "inarow", "actTimeout"].map(|key| seen[1][key].as_f64());
    assert_eq!(fields, [3.0, 4.0, 3.0, 2.0].map(Some));
}

#[test]
fn every_shape_of_agent_plays() {
    for source in [
        "def helper(): raise Exception()\ndef act(o, c, depth=3): return 3\nSIZE = 7\n",
        "agent = lambda: 3\nif __name__ == '__main__': raise Exception()\n",
        "class Agent:\n    def __call__(self, o, c): return 3\nagent = Agent()\n",
        "import functools\nagent = functools.partial(lambda column, o, c: column, 3)\n",
        // NumPy's integers are not `int`s either.
        "class Int64:\n    def __index__(self): return 3\ndef act(o): return Int64()\n",
        "import dataclasses\n@dataclasses.dataclass\nclass M:\n    c: 'int'\ndef act(): return M(3).c",
        "\u{feff}# Zoë\r\ndef act(*, unused=0):\r\n    return 3\r\n",
    ] {
        let (standing, printed) = play(source, "--max-moves 4");
        assert_eq!((&standing["draws"], printed.as_str()), (&json!(2), ""), "{source}");
    }
    let utf16 = format!("\u{feff}{FIRST_FREE}");
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(play(utf16, "").0["forfeits"], 0);
}

#[test]
fn an_agent_has_its_own_folder_and_hides_no_standard_module() {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("class/Zoë O'Brien")).unwrap();
    desk.write(
        "class/r.txt",
        "zoe=connectx:Zoë O'Brien/main.py # late\nquoted=connectx:\"a b.py\"",
    );
    desk.write("class/a b.py", FIRST_FREE);
    desk.write("class/json.py", "raise Exception('this is not the standard json')");
    desk.write("class/Zoë O'Brien/column.txt", "4");
    desk.write("class/Zoë O'Brien/brain.py", "def pick(): return int(open('column.txt').read())");
    desk.write(
        "class/Zoë O'Brien/main.py",
        "def act():\n    import brain\n    return brain.pick()",
    );
    let report =
        desk.output("match --roster class/r.txt --game connect4 --max-moves 4 --games 2", "");
    assert!(report.contains("0-2-0"), "{report}");
    assert!(!desk.path("class/Zoë O'Brien/__pycache__").exists());
}

#[test]
fn the_file_is_run_afresh_for_each_game_with_that_games_seed() {
    let source = "import random\nmoves = []\n\
                  def act(obs):\n    \
                      moves.append(random.randrange(7))\n    \
                      print(len(moves), random.random())\n    \
                      return moves[-1]\n";
    let (_, printed) = play(source, "--max-moves 4");
    let counts: Vec<_> = printed.lines().map(|line| &line[..4]).collect();
    assert_eq!(counts, ["a: 1", "a: 2", "a: 1", "a: 2"]);
    assert_ne!(printed.lines().next(), printed.lines().nth(2));
    assert_eq!(play(source, "--max-moves 4").1, printed);
}

#[test]
fn all_that_an_agent_prints_and_its_traceback_reach_the_page() {
    let desk = Desk::new();
    desk.write(
        "agent.py",
        "import ctypes, subprocess, sys\nprint('at import')\n\
         def act(obs):\n    \
             print('from ' + 'Python', sys.stdin.read())\n    \
             ctypes.CDLL(None).puts(b'from ' + b'C')\n    \
             subprocess.run(['echo', 'from', 'a child'])\n    \
             return 3 // (2 - obs.step)\n",
    );
    desk.run("match connectx:agent.py random --game connect4 --games 1 --html page.html", "");
    let page = desk.read("page.html");
    for text in [
        "at import\nfrom Python \nfrom C\nfrom a child",
        "Traceback (most recent call last):\n  File &quot;agent.py&quot;, line 7, in act",
        "return 3 // (2 - obs.step)",
        "it raised &quot;ZeroDivisionError",
    ] {
        assert!(page.contains(text), "{text}");
    }
}

#[test]
fn a_broken_agent_is_told_what_is_wrong() {
    for (source, kind, cause) in [
        ("def act(:", "crash", "it raised \"SyntaxError: "),
        ("import missing", "crash", "No module named 'missing'"),
        ("column = 3", "crash", "the file defines no function"),
        ("def act(): raise SystemExit", "crash", "it raised \"SystemExit\""),
        ("def act(): raise ValueError('a\\nb')", "crash", "ValueError: a b"),
        (
            "def act(): return 3\ndef helper(): return 'x'",
            "bad_reply",
            "returned 'x' from helper()",
        ),
        ("def act(): return 3.5", "bad_reply", "must return an int from 0 to 6"),
        ("def act(): return True", "bad_reply", "returned True"),
        ("def act(): return 7", "illegal_move", "it returned 7, an illegal move: the columns run"),
        ("def act(): return -1", "illegal_move", "the columns run from 0 to 6"),
        ("def act(): return 10**30", "illegal_move", "the columns run from 0 to 6"),
        ("def act(): return 0", "illegal_move", "that column is full"),
    ] {
        let (standing, _) = play(source, "--moves 111111");
        assert_eq!(standing["forfeits_by_kind"], json!({kind: 2}), "{source}");
        assert!(standing["first_forfeit"].as_str().unwrap().contains(cause), "{standing}");
    }
}

#[test]
fn none_is_column_0_as_on_kaggle_with_a_warning() {
    let (standing, printed) = play("def act(): pass", "--max-moves 2");
    assert_eq!(standing["draws"], 2);
    assert!(printed.starts_with("a: act() returned None, which Kaggle plays as column 0"));
}

#[test]
fn an_agent_may_use_its_overage_time_and_no_more() {
    let source = "import time\n\
                  def act(obs):\n    \
                      print(obs.step, obs.remainingOverageTime)\n    \
                      time.sleep({0: 0.1, 2: 100}.get(obs.step, 0))\n    \
                      return 3\n";
    let (standing, printed) = play(source, "--think 2ms --max-moves 3");
    assert_eq!(printed, "a: 0 0.06\na: 2 0.0\na: 1 0.06\n");
    assert_eq!(standing["forfeits_by_kind"], json!({"timeout": 1}));
    assert!(standing["first_forfeit"].as_str().unwrap().contains("remainingOverageTime"));
}

#[test]
fn a_stuck_agent_does_not_outlive_a_match_that_is_killed() {
    let desk = Desk::new();
    desk.write(
        "a.py",
        "import os, time\nos.system('echo %d > pid' % os.getpid())\ntime.sleep(100)",
    );
    let mut child = desk.spawn("match connectx:a.py random --game connect4");
    assert!(eventually(|| desk.read("pid").ends_with('\n')));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(eventually(|| !is_alive(desk.read("pid").trim())));
}

#[test]
fn an_agent_plays_a_person_and_is_refused_where_it_cannot_play() {
    let desk = Desk::new();
    desk.write("a.py", FIRST_FREE);
    let game =
        desk.output("--game connect4 --player X=human --player O=connectx:a.py", "2\n3\n4\n5\n");
    assert!(game.contains("Player X wins"), "{game}");
    desk.assert_fails("match connectx:a.py random", 2, "under gravity, in a game for two, as with");
    desk.assert_fails("suggest --ai connectx:a.py", 1, "only under gravity");
    desk.assert_fails(
        "match connectx:b.py random --game connect4",
        1,
        "cannot read the agent b.py",
    );
    desk.assert_fails("match connectx: random --game connect4", 2, "an agent needs its file");
}
