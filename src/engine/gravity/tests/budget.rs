//! Running out of nodes, memory and patience.

use super::super::Gravity;
use super::{MEMORY, ample, nodes, played, rules};
use crate::domain::{Budget, Distance, Game, Outlook};
use crate::engine::limits::SearchLimits;

#[test]
fn a_node_limit_is_kept() {
    for (board, limit) in [("6x7", 0), ("6x7", 1), ("6x7", 3_000), ("8x16", 500), ("30", 500)] {
        let (game, mut gravity) = (Game::new(rules(board, 4)), Gravity::seeded(0));
        let [mut proving, mut choosing] = [nodes(limit), nodes(limit)];
        assert_eq!(gravity.prove(&game, &mut proving, MEMORY), None);
        let choice = gravity.choose(&game, &[], &mut choosing, MEMORY).unwrap();
        assert!(matches!(choice.outlook(), Some(Outlook::Estimate(_))));
        assert_eq!([proving.nodes(), choosing.nodes()], [limit; 2]);
    }
}

#[test]
fn a_raised_stop_flag_ends_the_search() {
    let budget = Budget::default();
    budget.stop_flag().raise();
    let (game, mut limits) = (Game::new(rules("6x7", 4)), SearchLimits::start(&budget));
    assert_eq!(Gravity::seeded(0).prove(&game, &mut limits, MEMORY), None);
    assert!(Gravity::seeded(0).choose(&game, &[], &mut limits, MEMORY).is_some());
    assert_eq!(limits.nodes(), 0);
}

#[test]
fn a_depth_limit_is_kept() {
    let mut limits = SearchLimits::start(&Budget::default().with_nodes(100_000).with_depth(1));
    Gravity::seeded(0).choose(&Game::new(rules("6x7", 4)), &[], &mut limits, MEMORY).unwrap();
    assert_eq!(limits.nodes(), 7);
}

#[test]
fn little_memory_changes_no_answer() {
    let (game, mut gravity) = (played(rules("4x6", 4), &[3, 3, 4, 2, 3, 3]), Gravity::seeded(0));
    let [none, little, plenty] = [0, 50_000, MEMORY]
        .map(|memory| gravity.prove(&game, &mut ample(), memory).and_then(|proof| proof.outlook()));
    assert!(plenty.is_some() && none == plenty && little == plenty);
}

#[test]
fn the_table_carries_over_while_the_rules_stay() {
    let (game, mut gravity) = (Game::new(rules("4x6", 4)), Gravity::seeded(0));
    let mut outlook = |game, limit| gravity.prove(game, &mut nodes(limit), MEMORY)?.outlook();
    let lost = Some(Outlook::Loss(Distance::Exactly(24)));
    assert_eq!([outlook(&game, 1_000_000), outlook(&game, 500)], [lost; 2]);
    let other = Game::new(rules("4x6", 3));
    assert!(matches!(outlook(&other, 1_000_000), Some(Outlook::Win(_))));
    assert_eq!(outlook(&game, 500), None);
}
