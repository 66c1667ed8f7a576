//! The list of moves beside the board. A line's alternatives stand under it, indented.
//!
//! A small tree is listed whole. In a large one only the lines that lead to the cursor are, and
//! each other variation is folded to its first move. So a step costs the same in any tree.

use std::iter::successors;

use serde::Serialize;

use crate::adapters::record::pair;
use crate::domain::{GameTree, NodeId};

/// A tree with more nodes than this is large.
const MAX_UNFOLDED_NODES: usize = 500;
/// The most plies that are listed before the cursor, and after it. It bounds the recursion too.
const REACH: usize = 250;
/// The most folded variations that are listed in one place, and right after the cursor.
const MAX_FOLDED: usize = 8;
const MAX_FOLDED_AT_CURSOR: usize = 400;
const MAX_COMMENT_CHARS: usize = 160;

#[derive(Serialize)]
pub(super) struct Row {
    indent: usize,
    moves: Vec<Entry>,
    /// Set if the moves are alternatives to one another, and not a line.
    folded: Option<Folded>,
}

#[derive(Serialize)]
struct Folded {
    /// The node that the alternatives follow.
    after: usize,
    /// How many of them are left out.
    more: usize,
}

#[derive(Serialize)]
struct Entry {
    node: usize,
    ply: usize,
    cell: Option<[i32; 2]>,
    player: usize,
    comment: Option<String>,
}

pub(super) fn outline(tree: &GameTree) -> Vec<Row> {
    let moves = tree.moves();
    let path = [vec![NodeId::ROOT], moves.path(tree.cursor())].concat();
    let ply = path.len() - 1;
    let first_ply = ply.saturating_sub(REACH);
    let first = moves.children(path[first_ply]).next();
    let is_small = moves.preorder().nth(MAX_UNFOLDED_NODES).is_none();
    let mut outliner = Outliner { tree, path, is_small, last_ply: ply + REACH, rows: Vec::new() };
    if let Some(first) = first {
        outliner.line(first, first_ply + 1, 0);
    }
    outliner.rows
}

struct Outliner<'a> {
    tree: &'a GameTree,
    /// The nodes from the root to the cursor, so that an index is a ply.
    path: Vec<NodeId>,
    is_small: bool,
    last_ply: usize,
    rows: Vec<Row>,
}

impl Outliner<'_> {
    fn line(&mut self, first: NodeId, first_ply: usize, indent: usize) {
        let (tree, mut moves) = (self.tree.moves(), Vec::new());
        for (node, ply) in tree.main_line(first).zip(first_ply..=self.last_ply) {
            moves.push(self.entry(node, ply));
            // The alternatives to a variation's first move are listed with the line that it leaves.
            if (node != first || indent == 0) && tree.next_sibling(node).is_some() {
                self.rows.push(Row { indent, moves: std::mem::take(&mut moves), folded: None });
                self.alternatives(node, ply, indent + 1);
            }
        }
        if !moves.is_empty() {
            self.rows.push(Row { indent, moves, folded: None });
        }
    }

    fn alternatives(&mut self, main: NodeId, ply: usize, indent: usize) {
        let tree = self.tree.moves();
        let others = || successors(tree.next_sibling(main), |&node| tree.next_sibling(node));
        if self.is_small {
            return others().for_each(|node| self.line(node, ply, indent));
        }
        let after = tree.parent(main).unwrap_or(NodeId::ROOT);
        let open = others().find(|node| self.path.get(ply) == Some(node));
        let most = if after == self.tree.cursor() { MAX_FOLDED_AT_CURSOR } else { MAX_FOLDED };
        let mut rest = others().filter(|&node| Some(node) != open);
        let moves: Vec<_> = rest.by_ref().take(most).map(|node| self.entry(node, ply)).collect();
        if !moves.is_empty() {
            let folded = Some(Folded { after: after.index(), more: rest.count() });
            self.rows.push(Row { indent, moves, folded });
        }
        if let Some(open) = open {
            self.line(open, ply, indent);
        }
    }

    fn entry(&self, node: NodeId, ply: usize) -> Entry {
        let tree = self.tree.moves();
        let comment = tree.annotation(node).map(|notes| notes.comment.trim());
        Entry {
            node: node.index(),
            ply,
            cell: tree.cell(node).map(pair),
            player: self.tree.game().mover_of(ply - 1).index(),
            comment: comment.filter(|text| !text.is_empty()).map(shortened),
        }
    }
}

fn shortened(comment: &str) -> String {
    match comment.char_indices().nth(MAX_COMMENT_CHARS) {
        Some((end, _)) => format!("{}…", &comment[..end]),
        None => comment.into(),
    }
}
