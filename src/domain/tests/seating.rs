//! Who may sit down, who starts, each strategy's seed, and the commands `ai`, `new` and `swap`.

use mockall::predicate::*;

use super::mocks::*;
use crate::domain::*;

/// Two humans, who can ask for the AI `easy` once.
fn with_easy(ai: MockStrategy) -> SessionBuilder {
    let mut seat = Some(Seat::ai("easy", ai));
    let maker =
        move |kind: &str| seat.take_if(|_| kind == "easy").ok_or(Rejection::Other(kind.into()));
    two_humans().with_ai_command(maker)
}

fn opening_with_advice() -> Calls {
    let mut calls = Calls::opening();
    calls.says(Message::Guidance(Guidance::AiAvailable));
    calls
}

fn seeded_with(seeds: &[u64]) -> MockStrategy {
    let mut ai = MockStrategy::new();
    seeds.iter().for_each(|&seed| _ = ai.expect_new_game().with(eq(seed)).once().return_const(()));
    ai
}

#[test]
fn an_ai_takes_over_from_this_move_on_and_gives_the_seat_back() {
    let mut ai = strategy(1);
    let mut calls = opening_with_advice();
    calls.plays(X, (1, 1)).refuses(Prompt::Move(O), "ai clever", Rejection::Other("clever".into()));
    calls.asks(Prompt::Move(O), "ai easy").says(Message::Seated(O));
    calls.consults(O, &mut ai, Ok((2, 2))).moves(O, (2, 2));
    calls.asks(Prompt::Move(X), "ai OFF").says(Message::Seated(O)).plays(X, (3, 3));
    assert_eq!(calls.quit_at(Prompt::Move(O), with_easy(ai)).players()[1], Player::human("O"));
}

#[test]
fn the_ai_is_o_whoever_starts() {
    let mut ai = strategy(1);
    let (first, second) = (PlayerId::FIRST, PlayerId::SECOND);
    let mut calls = opening_with_advice();
    calls.asks(Prompt::Move(first), "ai easy").says(Message::Seated(first));
    calls.consults(first, &mut ai, Ok((2, 2))).moves(first, (2, 2));
    let state = calls.quit_at(Prompt::Move(second), with_easy(ai).with_first("O"));
    assert_eq!(state.players(), [Player::new("O", "easy"), Player::human("X")]);
}

#[test]
fn choosing_an_ai_answers_the_offer_of_one_for_good() {
    let mut calls = opening_with_advice();
    calls.resigns(X).asks(Prompt::PlayAgain, "y").asks(Prompt::PlayAgainstAi, "ai easy");
    calls.says(Message::Seated(O)).says(Message::GameStarted);
    calls.resigns(X).asks(Prompt::PlayAgain, "y").says(Message::GameStarted);
    let builder = with_easy(strategy(3)).offer_ai(Seat::ai("offered", strategy(0)));
    assert_eq!(calls.quit_at(Prompt::Move(X), builder).players()[1].kind(), "easy");
}

#[test]
fn the_ai_on_offer_is_o_whoever_starts() {
    let mut ai = strategy(1);
    let mut calls = Calls::opening();
    calls.resigns(PlayerId::FIRST).asks(Prompt::PlayAgain, "y").asks(Prompt::PlayAgainstAi, "y");
    calls.says(Message::GameStarted).consults(
        PlayerId::FIRST,
        &mut ai,
        Err(StrategyError::Interrupted),
    );
    let builder = two_humans().with_first("O").offer_ai(Seat::ai("mock", ai).with_name("Mock"));
    let state = calls.run_to(Exit::Interrupted, builder);
    assert_eq!(state.players()[0], Player::new("O", "mock").with_name("Mock"));
}

#[test]
fn whoever_has_an_opponent_already_gets_no_advice() {
    let builder =
        after(&[], Seat::ai("mock", strategy(1))).with_ai_command(|_| Err(Rejection::NoAi));
    Calls::opening().quit_at(Prompt::Move(X), builder);
}

#[test]
fn each_seat_has_its_own_seed_for_each_game() {
    let seed = |game, seat| derive_seed(derive_seed(7, game), seat);
    let builder = humans(Rules::default(), &["X"])
        .add_player("O", Seat::ai("mock", seeded_with(&[seed(0, 1), seed(1, 1)])))
        .add_player("#", Seat::ai("mock", seeded_with(&[seed(0, 2), seed(1, 2)])));
    let mut calls = Calls::opening();
    calls.asks(Prompt::Move(X), "new").says(Message::GameStarted);
    calls.quit_at(Prompt::Move(X), builder.with_seed(7));
}

#[test]
fn seeds_are_the_outputs_of_splitmix64() {
    let published = [6457827717110365317, 3203168211198807973, 9817491932198370423];
    assert_eq!([0, 1, 2].map(|index| derive_seed(1234567, index)), published);
}

#[test]
fn each_player_has_a_visible_symbol_of_their_own() {
    let refusal = |symbols: &[&str]| humans(Rules::default(), symbols).build((), ()).err();
    assert_eq!(refusal(&["P1", "P2"]), None);
    assert_eq!(refusal(&["X"]), Some(SeatingError::Rules(RulesError::PlayerCount)));
    assert_eq!(refusal(&["X", "O", "X"]), Some(SeatingError::DuplicateSymbol("X".into())));
    for unseen in ["", "a b", "\u{7}", "\u{200b}"] {
        assert_eq!(refusal(&["X", unseen]), Some(SeatingError::BadSymbol(unseen.into())));
    }
}

#[test]
fn a_resumed_game_keeps_its_number_of_players() {
    let refusal = two_humans().add_player("#", Seat::human()).build((), ()).unwrap_err();
    assert_eq!(refusal, SeatingError::Count { needed: 2, given: 3 });
}

#[test]
fn a_strategy_cannot_pass_for_a_human() {
    let refusal = after(&[], Seat::ai("human", strategy(0))).build((), ()).unwrap_err();
    assert_eq!(refusal, SeatingError::StrategyCalledHuman);
}

#[test]
fn a_player_goes_by_a_name_or_else_by_the_kind() {
    let (named, plain) = (Player::human("X").with_name("Black"), Player::new("O", "expert"));
    assert_eq!((named.name(), named.label(), named.is_human()), (Some("Black"), "Black", true));
    assert_eq!((plain.name(), plain.label(), plain.is_human()), (None, "expert", false));
    let state = SessionState::new(tic_tac_toe(""), vec![named, plain]).unwrap();
    assert_eq!([X, O, THIRD].map(|player| state.symbol(player)), ["X", "O", "?"]);
}

/// Whoever has the first place in the turn order.
const FIRST: Prompt = Prompt::Move(PlayerId::FIRST);
const SECOND: Prompt = Prompt::Move(PlayerId::SECOND);
const LEFT: Message = Message::Guidance(Guidance::GameLeft);

fn typing(lines: &[&str], builder: SessionBuilder) -> SessionState {
    let mut calls = Calls::opening();
    lines.iter().for_each(|&line| _ = calls.asks(FIRST, line).says(Message::GameStarted));
    calls.quit_at(FIRST, builder)
}

#[test]
fn new_takes_the_same_rules_a_preset_or_a_board() {
    let exact = rules("4", 3).with_exact(true);
    for (line, expected) in [
        ("new", exact),
        ("NEW Game", exact),
        ("new Connect 4", Preset::FourInARow.rules()),
        ("new 5x6", rules("5x6", 5)),
        ("new 5 x 6", rules("5x6", 5)),
        ("new 5x6  4", rules("5x6", 4)),
        ("new infinite 3", rules("infinite", 3)),
    ] {
        assert_eq!(typing(&[line], humans(exact, &["X", "O"])).game().rules(), expected, "{line}");
    }
}

#[test]
fn a_game_that_cannot_be_is_refused_and_the_old_one_goes_on() {
    let mut calls = Calls::opening();
    calls.plays(X, (1, 1));
    for (line, rejection) in [
        ("new chess", Rejection::NoSuchGame("chess".into())),
        ("new 5 four", Rejection::NoSuchGame("5 four".into())),
        ("new 101", Rejection::Rules(RulesError::BoardSides)),
        ("new 3 4", Rejection::Rules(RulesError::WinLength { max: 3 })),
        ("new renju", Rejection::Rules(RulesError::Renju)),
    ] {
        calls.refuses(SECOND, line, rejection);
    }
    let state = calls.quit_at(SECOND, humans(Rules::default(), &["X", "O", "#"]));
    assert_eq!(state.game().moves(), [at(1, 1)]);
}

#[test]
fn a_preset_brings_its_notation_unless_the_players_chose_one() {
    use Notation::{Letters, RowColumn, Xy};

    for (lines, builder, expected) in [
        (&["new gomoku", "new", "swap"][..], two_humans(), Letters),
        (&["new gomoku", "new 15"], two_humans(), RowColumn),
        (&["new"], two_humans().with_usual_notation(Letters), Letters),
        (&["new connect4"], two_humans().with_usual_notation(Letters), RowColumn),
        (&["new gomoku"], two_humans().with_notation(Xy), Xy),
        (&["new infinite"], two_humans().with_notation(Letters), RowColumn),
        (&["new infinite", "new 26"], two_humans().with_notation(Letters), Letters),
    ] {
        assert_eq!(typing(lines, builder).notation(), expected, "{lines:?}");
    }
}

#[test]
fn swap_has_the_next_in_the_order_start_and_everybody_keeps_a_seat() {
    let three = || humans(Rules::default(), &["X", "O", "#"]);
    for (swaps, expected, seats, second) in
        [(1, "O#X", [1, 2, 0], X), (2, "#XO", [2, 0, 1], THIRD), (3, "XO#", [0, 1, 2], O)]
    {
        let state = typing(&vec!["swap"; swaps], three());
        assert_eq!(order(&state), expected);
        assert_eq!([X, O, THIRD].map(|player| state.seat(player)), seats);
        assert_eq!((state.second_seat(), state.game_number()), (second, swaps as u64));
    }
}

#[test]
fn the_score_and_the_strategy_stay_with_the_player() {
    let mut ai = strategy(2);
    let mut calls = Calls::opening();
    calls.resigns(X).asks(Prompt::PlayAgain, "swap").says(Message::GameStarted);
    calls.consults(PlayerId::FIRST, &mut ai, Ok((2, 2))).moves(PlayerId::FIRST, (2, 2));
    let state = calls.quit_at(SECOND, after(&[], Seat::ai("mock", ai)));
    assert_eq!((order(&state), state.score().wins(PlayerId::FIRST)), ("OX".into(), 1));
}

#[test]
fn a_game_that_is_left_scores_for_nobody() {
    let mut calls = Calls::opening();
    calls.plays(X, (1, 1)).asks(SECOND, "new").says(Message::GameStarted).says(LEFT);
    let state = calls.quit_at(FIRST, two_humans());
    assert_eq!((state.score(), state.game()), (SessionState::default().score(), &tic_tac_toe("")));
}

#[test]
fn undo_goes_back_to_the_game_that_was_left_even_after_two_slips() {
    let mut calls = Calls::opening();
    calls.plays(X, (1, 1)).asks(SECOND, "new gomoku").says(Message::GameStarted).says(LEFT);
    calls.asks(FIRST, "swap").says(Message::GameStarted);
    calls.asks(FIRST, "undo").says(Message::GameStarted);
    let state = calls.quit_at(SECOND, two_humans());
    assert_eq!((state.game(), order(&state)), (&tic_tac_toe("1,1"), "XO".into()));
    assert_eq!((state.notation(), state.game_number()), (Notation::RowColumn, 0));
}

#[test]
fn of_two_games_that_were_played_in_the_later_is_kept() {
    let mut calls = Calls::opening();
    for cell in [(1, 1), (2, 2)] {
        calls.plays(X, cell).asks(SECOND, "new").says(Message::GameStarted).says(LEFT);
    }
    calls.asks(FIRST, "undo").says(Message::GameStarted);
    assert_eq!(calls.quit_at(SECOND, two_humans()).game(), &tic_tac_toe("2,2"));
}

#[test]
fn redo_goes_forward_to_the_new_game_again() {
    let mut calls = Calls::opening();
    for line in ["swap", "undo", "redo", "undo", "redo"] {
        calls.asks(FIRST, line).says(Message::GameStarted);
    }
    assert_eq!(order(&calls.quit_at(FIRST, two_humans())), "OX");
}

#[test]
fn once_the_players_agree_to_play_again_there_is_no_way_back() {
    let mut calls = Calls::opening();
    calls.asks(FIRST, "new").says(Message::GameStarted);
    calls.resigns(X).asks(Prompt::PlayAgain, "y").says(Message::GameStarted);
    calls.refuses(FIRST, "undo", Rejection::NothingToUndo);
    calls.quit_at(FIRST, two_humans());
}

#[test]
fn any_player_may_go_first() {
    assert_eq!(order(&typing(&[], two_humans().with_first("O"))), "OX");
    assert_eq!(order(&typing(&["swap"], two_humans().with_first("O"))), "XO");
    let nobody = two_humans().with_first("#").build((), ());
    assert_eq!(nobody.unwrap_err(), SeatingError::NoSuchSymbol("#".into()));
}

#[test]
fn players_who_alternate_do_so_after_each_finished_game() {
    let unfinished = typing(&["new"], two_humans().with_alternation(true));
    assert_eq!((order(&unfinished).as_str(), unfinished.alternates()), ("XO", true));
    for (answer, alternates, expected) in
        [("y", true, "OX"), ("new", true, "OX"), ("y", false, "XO")]
    {
        let row = CommandRow::new(Keyword::new(["go"]), Effect::Alternate(alternates));
        let mut calls = Calls::opening();
        calls
            .asks(FIRST, "go")
            .resigns(X)
            .asks(Prompt::PlayAgain, answer)
            .says(Message::GameStarted);
        let state =
            calls.quit_at(FIRST, two_humans().with_alternation(!alternates).add_command(row));
        assert_eq!((order(&state).as_str(), state.alternates()), (expected, alternates));
    }
}

#[test]
fn a_rematch_starts_from_its_opening_with_the_seats_as_they_now_are() {
    let mut ai = strategy(1);
    let mut calls = Calls::opening();
    calls.consults(X, &mut ai, Ok((3, 3))).moves(X, (3, 3));
    let mut session = calls.session(after(&[(1, 2)], Seat::ai("mock", ai)));
    session.swap_seats();
    assert_eq!(session.rematch(&[at(9, 9)], 0), Err(MoveError::OffBoard(at(9, 9))));
    session.rematch(&[at(1, 1), at(2, 2)], 0).unwrap();
    (0..2).for_each(|_| _ = session.step().unwrap());
    assert_eq!(session.state().game(), &tic_tac_toe("1,1 2,2 3,3"));
    assert_eq!(session.state().players(), [Player::new("X", "mock"), Player::human("O")]);
}

#[test]
fn a_rematch_gives_a_strategy_the_seed_that_a_new_session_would() {
    let (sender, seeds) = std::sync::mpsc::channel();
    let session = |seed| {
        let (mut ai, sender) = (MockStrategy::new(), sender.clone());
        ai.expect_new_game().once().returning(move |seed| sender.send(seed).unwrap());
        Calls::opening().session(after(&[], Seat::ai("mock", ai)).with_seed(seed))
    };
    session(7).advance().unwrap();
    let mut reused = session(1);
    reused.rematch(&[], 7).unwrap();
    reused.advance().unwrap();
    assert_eq!(seeds.recv(), seeds.recv());
}

#[test]
fn the_usual_letters_are_not_used_on_a_board_too_wide_for_them() {
    let wide = humans(Rules::new(BoardSize::new(3, 27).unwrap()), &["X", "O"]);
    let session = Calls::default().session(wide.with_usual_notation(Notation::Letters));
    assert_eq!(session.state().notation(), Notation::RowColumn);
}
