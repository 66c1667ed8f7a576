//! Who may sit down, the `ai` command, and each strategy's seed.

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
