use super::{prepare, setup_menu};
use crate::adapters::CapturedOutput;
use crate::adapters::players::Ai;
use crate::domain::{Notation, Preset, Rejection, Rules, Seat, Session, SessionBuilder};

type Table = Session<(), CapturedOutput>;

fn table(rules: Rules, seats: Vec<(&str, Seat)>) -> Table {
    let maker = |kind: &str| {
        Ai::ALL.into_iter().find(|ai| ai.name() == kind).map(Ai::seat).ok_or(Rejection::NoAi)
    };
    let builder = prepare(SessionBuilder::new(rules).with_ai_command(maker));
    let builder =
        seats.into_iter().fold(builder, |all, (symbol, seat)| all.add_player(symbol, seat));
    builder.build((), CapturedOutput::new()).unwrap()
}

fn against(seat: Seat) -> Table {
    table(Rules::default(), vec![("X", Seat::human()), ("O", seat)])
}

fn in_force(table: &Table) -> Vec<String> {
    let rows = setup_menu::rows(table.state());
    rows.iter().map(|row| row.options[row.current].label.clone()).collect()
}

fn order_of_play(table: &Table) -> Vec<(&str, &str)> {
    table.state().players().iter().map(|player| (player.symbol(), player.kind())).collect()
}

#[test]
fn every_choice_comes_into_force() {
    let mut table = against(Ai::EASY.seat());
    let [games, opponents, starters] = [5, 11, 3];
    for choice in 0..games * opponents * starters {
        let rows = setup_menu::rows(table.state());
        let places = [choice % games, choice % opponents, choice % starters];
        let chosen = || rows.iter().zip(places).map(|(row, place)| &row.options[place]);
        let words: Vec<_> = chosen().map(|option| option.word.as_str()).collect();
        table.submit(format!("menu {}", words.join(" "))).unwrap();
        assert_eq!(in_force(&table), Vec::from_iter(chosen().map(|option| option.label.clone())));
        assert!(order_of_play(&table).contains(&("X", "human")));
    }
    assert_eq!(table.output().rejection_count(), 0);
}

#[test]
fn a_preset_brings_its_notation_and_the_opponent_keeps_its_symbol() {
    let mut table = against(Seat::human());
    table.submit("menu renju hard O").unwrap();
    assert_eq!(table.state().game().rules(), Preset::Renju.rules());
    assert_eq!(table.state().notation(), Notation::Letters);
    assert_eq!(order_of_play(&table), [("O", "hard"), ("X", "human")]);
}

#[test]
fn taking_turns_goes_on_through_the_menu() {
    let mut table = against(Seat::human());
    for line in ["menu same same alternate", "resign", "menu gomoku same alternate"] {
        table.submit(line).unwrap();
    }
    assert_eq!(order_of_play(&table), [("O", "human"), ("X", "human")]);
}

#[test]
fn what_flags_chose_is_on_offer_and_stays() {
    let rules = Rules::new("4x6".parse().unwrap());
    let chain = Ai::ALL.into_iter().find(|ai| ai.name() == "chain").unwrap().seat();
    let mut table = table(rules, vec![("A", chain), ("B", Seat::human()), ("C", Seat::human())]);
    assert_eq!(in_force(&table), ["Your own", "Other", "A"]);
    assert!(
        setup_menu::rows(table.state())[0].options.iter().all(|option| option.label != "Renju")
    );

    table.submit("menu same 9 C").unwrap();
    assert_eq!(table.state().game().rules(), rules);
    assert_eq!(order_of_play(&table), [("C", "human"), ("A", "9"), ("B", "human")]);
}

#[test]
fn a_mistyped_choice_changes_nothing() {
    let mut table = against(Seat::human());
    table.submit("2 2").unwrap();
    let lines = ["menu", "menu chess same X", "menu same bot:ls X", "menu same same Z"];
    for line in lines {
        table.submit(line).unwrap();
    }
    assert_eq!(table.output().rejection_count(), lines.len());
    assert_eq!(table.state().game().moves().len(), 1);
}
