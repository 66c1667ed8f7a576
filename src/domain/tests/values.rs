//! The small values: cells and areas, cells as they are typed, budgets, decisions and errors.

use std::time::Duration;

use super::mocks::*;
use crate::domain::Notation::{Letters, RowColumn, Xy};
use crate::domain::*;

#[test]
fn a_budget_keeps_each_limit_that_it_is_given() {
    let limits = |it: &Budget| (it.time().as_millis(), it.nodes(), it.depth(), it.memory());
    assert_eq!(limits(&Budget::default()), (1000, None, None, 256_000_000));
    let budget = Budget::default().with_time(Duration::from_millis(5)).with_nodes(6);
    assert_eq!(limits(&budget.with_depth(7).with_memory(8)), (5, Some(6), Some(7), 8));
}

#[test]
fn a_budget_has_one_thread_unless_it_is_given_more_and_counts_time() {
    let with = |threads| Budget::default().with_threads(threads);
    let budgets = [Budget::default(), with(0), with(4), with(4).with_nodes(6)];
    assert_eq!(budgets.map(|budget| budget.threads()), [1, 1, 4, 1]);
}

#[test]
fn clones_share_one_stop_flag() {
    let stop = StopFlag::default();
    let budget = Budget::default().with_stop_flag(stop.clone()).clone();
    assert!(!budget.stop_flag().is_raised());
    stop.raise();
    assert!(budget.stop_flag().is_raised());
}

#[test]
fn a_decision_claims_only_what_it_is_told() {
    let decision = Decision::from(at(1, 2));
    assert_eq!((decision.cell(), decision.outlook()), (at(1, 2), None));
    assert_eq!(decision.with_outlook(Outlook::Draw).outlook(), Some(Outlook::Draw));
}

#[test]
fn one_ply_earlier_the_result_is_the_others_and_further_off() {
    use Distance::{AtMost, Exactly, Unknown};
    use Outlook::{Draw, Estimate, Loss, Win};

    let later = [Win(Exactly(3)), Loss(AtMost(4)), Win(Unknown), Draw, Estimate(30)];
    let earlier = [Loss(Exactly(4)), Win(AtMost(5)), Loss(Unknown), Draw, Estimate(70)];
    assert_eq!(later.map(Outlook::one_ply_earlier), earlier);
    let games = ["X.. ... ...", "XXX ... ...", "XOX XOO OXX"].map(|picture| drawn(picture, Ok));
    assert_eq!(
        games.each_ref().map(Outlook::at_the_end),
        [None, Some(Loss(Exactly(0))), Some(Draw)]
    );
}

#[test]
fn an_error_names_its_cause() {
    let foul = MoveError::Forbidden(at(8, 9), Foul::DoubleThree);
    assert_eq!(foul.to_string(), "8,9 is forbidden: it makes a double three");
    let too_long = SeatingError::Rules(RulesError::WinLength { max: 6 });
    assert_eq!(too_long.to_string(), "a line on this board takes 2 to 6 marks");
}

#[test]
fn debug_output_shows_what_a_session_is_made_of() {
    let row = CommandRow::new(Keyword::new(["go"]), Effect::Undo).with_help("go", "set off");
    let builder = after(&[(1, 2)], Seat::ai("mock", strategy(0))).add_command(row);
    let text = format!("{builder:?}");
    assert!(["row: 1, col: 2", "mock", "set off"].iter().all(|part| text.contains(part)), "{text}");
    assert!(format!("{:?}", builder.build((), ())).contains("Starting"));
}

#[test]
fn a_diagonal_step_counts_as_one() {
    assert_eq!([at(1, 1), at(4, 2), at(-1, 9)].map(|cell| at(1, 1).distance(cell)), [0, 3, 8]);
}

#[test]
fn an_offset_stops_at_the_largest_number() {
    assert_eq!(at(2, 3).offset(1, -5), at(3, -2));
    assert_eq!(at(i32::MAX, i32::MIN).offset(1, -1), at(i32::MAX, i32::MIN));
}

#[test]
fn an_area_is_the_rectangle_between_any_two_corners() {
    let area = Area::new(at(3, 1), at(2, 2));
    assert_eq!((area.top_left(), area.bottom_right()), (at(2, 1), at(3, 2)));
    assert!(area.cells().eq([at(2, 1), at(2, 2), at(3, 1), at(3, 2)]));
    assert!(Area::around(at(2, 2), 2).cells().filter(|&cell| area.contains(cell)).eq(area.cells()));
    assert_eq!(area.including(at(0, 5)), Area::new(at(0, 1), at(3, 5)));
    assert_eq!([at(9, -9), at(2, 2)].map(|cell| area.clamp(cell)), [at(3, 1), at(2, 2)]);
    assert_eq!(Area::around(at(0, 5), 2), Area::new(at(-2, 3), at(2, 7)));
}

#[test]
fn the_centre_rounds_up_and_to_the_left() {
    let centre = |board: &str| board.parse::<BoardSize>().unwrap().centre();
    assert_eq!(["15", "4x6", "infinite"].map(centre), [at(8, 8), at(2, 3), at(2, 2)]);
}

fn board() -> Area {
    rules("12x10", 5).size().area()
}

#[test]
fn each_notation_reads_what_it_writes() {
    for (notation, text) in [(RowColumn, "2,9"), (Xy, "9,2"), (Letters, "i11")] {
        assert_eq!(notation.format(at(2, 9), board()), text);
        let returns = |cell| notation.parse(&notation.format(cell, board()), board()) == Ok(cell);
        assert!(board().cells().all(returns));
    }
}

#[test]
fn spacing_and_letter_case_do_not_count() {
    for text in ["2 3", "2,3", " 2 , 3\r", "2\t3", "2，3", "\u{feff}+2\u{200b}03"] {
        assert_eq!(RowColumn.parse(text, board()), Ok(at(2, 3)), "{text}");
    }
    for text in ["c11", " C11 ", "c 11", "c,11"] {
        assert_eq!(Letters.parse(text, board()), Ok(at(2, 3)), "{text}");
    }
}

#[test]
fn the_first_fault_is_named_the_format_then_the_row_then_the_column() {
    let [bad_row, bad_column] = [Axis::Row, Axis::Column].map(Rejection::NotAnInteger);
    let rows = Rejection::OutOfRange(Axis::Row, 1..=12);
    let columns = Rejection::OutOfRange(Axis::Column, 1..=10);
    for (notation, texts, fault) in [
        (
            RowColumn,
            &["", "2", "1 2 3", "1,2,3", "1,", ",1", "b2"][..],
            &Rejection::Format(RowColumn),
        ),
        (RowColumn, &["a b", "1.5 1", "- 1"], &bad_row),
        (RowColumn, &["1 b"], &bad_column),
        (RowColumn, &["0 b", "13 1", "-1 1", "99999999999 1"], &rows),
        (RowColumn, &["1 0", "1 11"], &columns),
        (Xy, &["b,1"], &bad_column),
        (Letters, &["", "b", "2 3", "bb2", "é2", "b two"], &Rejection::Format(Letters)),
        (Letters, &["a0", "z13"], &rows),
        (Letters, &["k1"], &columns),
    ] {
        for text in texts {
            assert_eq!(notation.parse(text, board()).as_ref(), Err(fault), "{text}");
        }
    }
}

#[test]
fn a_column_alone_is_a_move_under_gravity_and_nowhere_else() {
    let falling = Game::new(Preset::FourInARow.rules());
    for (notation, text) in
        [(RowColumn, " 4 "), (Xy, "4"), (Letters, "D"), (Letters, "4"), (Letters, "d1")]
    {
        assert_eq!(notation.parse_move(text, &falling), Ok(at(6, 4)), "{text}");
    }
    assert_eq!(
        RowColumn.parse_move("8", &falling),
        Err(Rejection::OutOfRange(Axis::Column, 1..=7))
    );
    assert_eq!(RowColumn.parse_move("d", &falling), Err(Rejection::Format(RowColumn)));
    assert_eq!(RowColumn.parse_move("2", &tic_tac_toe("")), Err(Rejection::Format(RowColumn)));
}

#[test]
fn letters_name_up_to_26_columns() {
    let fits = |board: &str| [RowColumn, Letters].map(|it| it.fits(board.parse().unwrap()));
    assert_eq!(
        ["99x26", "3x27", "infinite"].map(fits),
        [[true, true], [true, false], [true, false]]
    );
    assert_eq!(Letters.column_label(26), "z");
    assert_eq!(SessionState::default().with_notation(Letters).notation(), Letters);
}

#[test]
fn only_a_line_has_text() {
    assert_eq!(Input::from("\u{feff} 2 3\r\n").text(), Some("2 3"));
    assert_eq!([Input::End.text(), Input::from(at(1, 1)).text()], [None; 2]);
}

#[test]
fn a_budget_and_its_clones_carry_the_observer_and_the_clock() {
    let (sender, reports) = std::sync::mpsc::channel();
    let budget = Budget::default().with_clock(|| Duration::from_secs(7));
    assert!(budget.observer().is_none());
    let budget = budget.with_observer(move |progress| sender.send(progress.clone()).unwrap());

    let copy = std::panic::catch_unwind(|| budget.clone()).unwrap();
    copy.observer().unwrap()(&Progress::new(3, 500, Outlook::Draw, vec![at(1, 2)]));
    let seen = reports.try_recv().unwrap();
    assert_eq!((seen.depth(), seen.nodes(), seen.outlook()), (3, 500, Outlook::Draw));
    assert_eq!(seen.line(), [at(1, 2)]);
    assert_eq!(copy.clock().unwrap()(), Duration::from_secs(7));
    assert!(format!("{copy:?}").contains("Observer"));
}

#[test]
fn a_strategys_error_reads_as_its_reason() {
    let errors = [StrategyError::Interrupted, StrategyError::Failed("it broke".into())];
    assert_eq!(errors.map(|error| error.to_string()), ["interrupted", "it broke"]);
}
