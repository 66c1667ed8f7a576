//! The flags that subcommands share, and the messages for bad ones.

use crate::{Desk, output};

#[test]
fn a_bad_flag_exits_with_2_and_names_the_cause() {
    let desk = Desk::new();
    for (arguments, cause) in [
        ("--board 101", "sides are 1 to 100"),
        ("--board '\x1b[2J'", "3, 4x6 or infinite"),
        ("--win 4", "--win: a line on this board takes 2 to 3 marks"),
        ("--moves '1,1 1,1'", "--moves: move 2: 1,1 is already marked"),
        ("--moves '1 1'", "move 1 is \"1\", but moves are written row,column"),
        ("--moves 99999999999,1", "is off the board"),
        ("--think 500", "time unit needed"),
        ("--threads 0", "--threads"),
        ("solve --threads -2", "--threads"),
        ("--ai clever", "choose easy, medium, hard, 1 to 9, random"),
        ("--ai human", "not a human"),
        ("--ai random --player X=human", "cannot be used with"),
        ("--load g.json --moves 1,1", "cannot be used with"),
        ("--index 2", "none is given"),
        ("--think '18446744073709551615s 1000000000ns'", "too long"),
        ("--think ''", "give a time"),
        ("--game gomuku", "did you mean gomoku?"),
        ("--gravity --board infinite", "--gravity with --board infinite"),
        ("--renju --gravity", "--renju with --gravity"),
        ("--game renju --exact", "--game renju with --exact"),
        ("--renju --win 4", "--renju with --win 4"),
        ("--game gomoku --board 4", "--game gomoku with --board 4x4"),
        ("--renju --player X=1 --player O=1 --player Z=1", "--renju with --player"),
        ("--notation letters --board 27", "--notation letters"),
        ("--first Z", "choose X, O or alternate"),
        ("--player X=human --player 'X\u{200c}=human'", "not one visible character"),
        ("--player 'X\u{34f}=human' --player O=human", "not one visible character"),
        ("--player 'X\u{e0041}=human' --player O=human", "not one visible character"),
        ("--player '\u{3164}=human' --player O=human", "not one visible character"),
        ("--player é=human --player 'e\u{200d}\u{301}=human'", "not one visible character"),
        ("--player X=human", "2 to 100 players"),
        ("--player X --player O", "as in X=human"),
        ("--player XY=human --player O=human", "not one visible character"),
        ("--player '\u{301}=human' --player O=human", "not one visible character"),
        ("--player '\u{200b}=human' --player O=human", "not one visible character"),
        ("--player é=human --player e\u{301}=human", "two players have the symbol"),
        ("--player X=human --player 'O=bot:say \"hi'", "quote that is not closed"),
        ("suggest --moves '3,1 1,1 3,2 2,2 3,3'", "already over"),
        ("solve --moves '3,1 1,1 3,2 2,2 3,3'", "already over"),
        ("--board 4 solve", "flags go after the subcommand"),
        ("match random", "two or more entrants"),
        ("match random human", "not a human"),
        ("match random random --games 0", "--games"),
        ("match random random --openings o.txt --moves 1,1", "cannot be used with"),
    ] {
        desk.assert_fails(arguments, 2, cause);
    }
}

#[test]
fn any_one_visible_character_is_a_symbol() {
    let symbols = ["#", "-", "=", "é", "中", "👨‍👩‍👧", "🇳🇿", "❤️", "🏴󠁧󠁢󠁳󠁣󠁴󠁿", "🏴"];
    let seats = symbols.map(|symbol| format!("--player '{symbol}=Random'")).join(" ");
    let transcript = output(&format!("--board 5 --seed 1 {seats}"), "");
    assert!(
        symbols.iter().all(|symbol| transcript.contains(&format!("Player {symbol} has entered")))
    );
}

#[test]
fn rule_flags_override_a_preset() {
    for (flags, rules) in [
        ("--game connect4 --board 8x9", "8x9 board, 4 in a row, with gravity"),
        ("--game gomoku --exact --win 6", "15x15 board, exactly 6 in a row."),
        ("--game tic-tac-toe --board 4", "4x4 board, 4 in a row."),
        ("--game gomoku --board 30", "30x30 board, 5 in a row."),
        ("--renju --think '1m 30s'", "15x15 board, 5 in a row, renju"),
    ] {
        assert!(output(flags, "").starts_with(&format!("Noughts: {rules}")), "{flags}");
    }
}

#[test]
fn a_hundred_may_play() {
    let seats = ('一'..).take(100).map(|symbol| format!("--player {symbol}=chain"));
    let transcript =
        output(&format!("--board 11 --win 3 {}", seats.collect::<Vec<_>>().join(" ")), "");
    assert_eq!(transcript.matches("has entered a move").count(), 121);
}

#[test]
fn a_list_of_moves_may_be_spaced_as_people_type_it() {
    for moves in ["1,1 2,1 1,2", " 1, 1  2 ,1\t1,2\n", "1,1; 2,1; 1,2"] {
        assert_eq!(output(&format!("suggest --ai heuristic --moves '{moves}'"), ""), "1 3\n");
    }
}

#[test]
fn help_has_examples_and_hides_the_maintainers_commands() {
    let help = output("--help", "");
    assert!(help.contains("Examples:") && help.contains("completions") && !help.contains("bench"));
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = output(&format!("completions {shell}"), "");
        assert!(
            script.contains("autosave")
                && script.contains("max-moves")
                && !script.contains("bench")
        );
    }
}

#[test]
fn moves_from_a_larger_board_point_to_its_game() {
    let desk = Desk::new();
    let gomoku = "is off the board (3x3); for 15x15, add --game gomoku\n";
    desk.assert_fails("analyse --moves h8i9j7", 2, gomoku);
    desk.assert_fails("analyse --moves 4453", 2, "add --game four-in-a-row\n");
    desk.assert_fails("analyse --moves h8 --board 3", 2, "is off the board (3x3)\n");
    desk.assert_fails("analyse --moves a1a1", 2, "is already marked\n");
}
