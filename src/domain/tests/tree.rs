//! The tree of variations, and its cursor.

use super::boards::{X, at, tic_tac_toe};
use crate::domain::*;

const ROOT: NodeId = NodeId::ROOT;

/// Each node in pre-order, as `depth:cell`.
fn outline(tree: &GameTree) -> String {
    let moves = tree.moves();
    let word = |(node, depth)| Some(format!("{depth}:{}", moves.cell(node)?));
    moves.preorder().filter_map(word).collect::<Vec<_>>().join(" ")
}

/// The main line `1,1 2,2`, and the cursor at the end of the variation `1,1 3,3 1,2`.
fn branched() -> GameTree {
    let mut tree = GameTree::new(tic_tac_toe("1,1 2,2"), MoveTree::default());
    tree.back();
    tree.play(at(3, 3)).unwrap();
    tree.play(at(1, 2)).unwrap();
    tree
}

#[test]
fn a_new_move_branches_and_a_known_one_is_followed() {
    let mut tree = branched();
    let end = tree.cursor();
    tree.go_to(ROOT).unwrap();
    for cell in [at(1, 1), at(3, 3), at(1, 2)] {
        tree.play(cell).unwrap();
    }
    assert_eq!(tree.play(at(1, 1)), Err(MoveError::Taken(at(1, 1))));
    assert_eq!((tree.cursor(), tree.game()), (end, &tic_tac_toe("1,1 3,3 1,2")));
    assert_eq!(outline(&tree), "1:1,1 2:2,2 2:3,3 3:1,2");
    assert_eq!(tree.moves().leaf_count(), 2);
}

#[test]
fn a_line_is_followed_as_far_as_the_tree_has_it() {
    let tree = branched();
    let line = [at(1, 1), at(3, 3), at(1, 3), at(1, 2)];
    let path = tree.moves().path(tree.cursor());
    assert_eq!(tree.moves().follow(ROOT, line.into_iter()), path[..2]);
    assert_eq!(tree.moves().follow(path[1], line.into_iter().skip(3)), path[2..]);
}

#[test]
fn stepping_follows_the_main_line_and_stops_at_its_ends() {
    let mut tree = branched();
    assert_eq!([(); 4].map(|()| tree.back()), [true, true, true, false]);
    assert_eq!([(); 3].map(|()| tree.forward()), [true, true, false]);
    assert_eq!(tree.game(), &tic_tac_toe("1,1 2,2"));
}

#[test]
fn a_promoted_line_becomes_the_main_line_and_keeps_its_comment() {
    let mut tree = branched();
    let end = tree.cursor();
    tree.annotation_mut().comment = "Better".into();
    tree.promote(end);
    assert_eq!(outline(&tree), "1:1,1 2:3,3 3:1,2 2:2,2");
    assert_eq!(tree.main_game(), tic_tac_toe("1,1 3,3 1,2"));
    assert_eq!(tree.moves().annotation(end).unwrap().comment, "Better");
}

#[test]
fn deleting_a_line_takes_the_cursor_out_of_it_for_good() {
    let mut tree = branched();
    let end = tree.cursor();
    assert_eq!(tree.moves().node(end.index()), Some(end));
    tree.delete(tree.moves().parent(end).unwrap());
    assert_eq!((tree.game(), tree.moves().node(end.index())), (&tic_tac_toe("1,1"), None));

    tree.promote(end);
    tree.go_to(end).unwrap();
    tree.play(at(3, 1)).unwrap();
    assert_eq!(outline(&tree), "1:1,1 2:2,2 2:3,1");
    tree.delete(ROOT);
    assert_eq!((outline(&tree).as_str(), tree.cursor()), ("", ROOT));
    assert_eq!(tree.moves().node(99), None);
}

#[test]
fn play_goes_on_after_a_resignation() {
    let mut game = tic_tac_toe("1,1");
    game.end(Ending::Resignation(X)).unwrap();
    assert_eq!(GameTree::new(game, MoveTree::default()).play(at(2, 2)), Ok(()));
}

#[test]
fn only_a_branch_an_annotation_or_another_move_adds_to_a_line() {
    let mut moves = MoveTree::default();
    let line = [at(1, 1), at(2, 2)];
    let end = moves.add_main_line(&line);
    assert!(moves.adds_nothing_to(&line) && !moves.adds_nothing_to(&line[..1]));
    moves.annotation_mut(end).labels.push((at(3, 3), "a".into()));
    assert!(!moves.adds_nothing_to(&line) && !branched().moves().adds_nothing_to(&line));
}

#[test]
fn a_tree_a_million_nodes_deep_is_walked_edited_and_dropped() {
    let mut moves = MoveTree::default();
    let end = (0..1_000_000).fold(ROOT, |node, _| moves.append(node, at(1, 1)));
    let mut tree = GameTree::new(tic_tac_toe("2,2"), moves);
    assert_eq!(tree.go_to(end), Err(MoveError::Taken(at(1, 1))));
    assert_eq!((tree.forward(), tree.game()), (false, &tic_tac_toe("1,1")));
    assert_eq!(tree.moves().leaf_count(), 2);
    tree.delete(tree.cursor());
    assert_eq!(outline(&tree), "1:2,2");
}

#[test]
fn only_the_index_of_an_existing_node_gives_a_node() {
    let tree = MoveTree::default();
    assert_eq!([0, 1].map(|index| tree.node(index)), [Some(NodeId::ROOT), None]);
}
