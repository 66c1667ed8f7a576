//! Games with variations. A [`MoveTree`] holds the moves, and knows no rules. A [`GameTree`] adds
//! the rules and a cursor.
//!
//! A tree may have millions of nodes, at any depth. So the nodes are in an arena, and nothing here
//! recurses: not even dropping a tree.

use std::collections::BTreeMap;
use std::iter::successors;

use crate::domain::{Cell, Game, MoveError};

/// A node of one tree: the position after a line of moves. It stays valid through every edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NodeId(u32);

impl NodeId {
    /// The position before the first move.
    pub(crate) const ROOT: Self = Self(0);

    /// The number that [`MoveTree::node`] turns back into this node.
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// What has been written about one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Annotation {
    pub(crate) comment: String,
    /// Short texts to draw on cells.
    pub(crate) labels: Vec<(Cell, String)>,
}

/// Lines of moves that branch. The *main line* takes the first child at every node.
#[derive(Clone, Debug)]
pub(crate) struct MoveTree {
    nodes: Vec<Node>,
    annotations: BTreeMap<NodeId, Annotation>,
}

#[derive(Clone, Debug)]
struct Node {
    /// The move that leads here. At the root, this and `parent` mean nothing.
    cell: Cell,
    parent: NodeId,
    /// The first child and the last.
    children: Option<(NodeId, NodeId)>,
    next_sibling: Option<NodeId>,
    /// Whether the node has been cut off from its parent. Its place in the arena is not reused.
    is_deleted: bool,
}

impl Node {
    fn new(parent: NodeId, cell: Cell) -> Self {
        Self { cell, parent, children: None, next_sibling: None, is_deleted: false }
    }
}

impl Default for MoveTree {
    fn default() -> Self {
        let root = Node::new(NodeId::ROOT, Cell::new(0, 0));
        Self { nodes: vec![root], annotations: BTreeMap::new() }
    }
}

impl MoveTree {
    /// The node with this [index](NodeId::index), unless there is none or it has been deleted.
    pub(crate) fn node(&self, index: usize) -> Option<NodeId> {
        let node = (index < self.nodes.len()).then_some(NodeId(index as u32))?;
        self.ancestors(node).all(|node| !self.nodes[node.index()].is_deleted).then_some(node)
    }

    /// The move that leads to `node`. The root has none.
    pub(crate) fn cell(&self, node: NodeId) -> Option<Cell> {
        (node != NodeId::ROOT).then(|| self.nodes[node.index()].cell)
    }

    pub(crate) fn parent(&self, node: NodeId) -> Option<NodeId> {
        (node != NodeId::ROOT).then(|| self.nodes[node.index()].parent)
    }

    /// The continuations of `node`, the main one first.
    pub(crate) fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let first = self.nodes[node.index()].children.map(|(first, _)| first);
        successors(first, |&child| self.next_sibling(child))
    }

    pub(crate) fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].next_sibling
    }

    /// The nodes from the first move to `node`. If `node` has been deleted, they end where its line
    /// now ends.
    pub(crate) fn path(&self, node: NodeId) -> Vec<NodeId> {
        let ancestors: Vec<_> = self.ancestors(node).collect();
        let after_root = ancestors.into_iter().rev().skip(1);
        after_root.take_while(|node| !self.nodes[node.index()].is_deleted).collect()
    }

    /// `node`, and then its first child at every step.
    pub(crate) fn main_line(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.children(node).next())
    }

    /// Every node in pre-order, each with the number of moves that lead to it. The root is first.
    pub(crate) fn preorder(&self) -> impl Iterator<Item = (NodeId, usize)> {
        successors(Some((NodeId::ROOT, 0)), |&(node, depth)| {
            if let Some(child) = self.children(node).next() {
                return Some((child, depth + 1));
            }
            let mut upwards = self.ancestors(node).zip((0..=depth).rev());
            upwards.find_map(|(node, depth)| Some((self.next_sibling(node)?, depth)))
        })
    }

    /// The nodes of the line that goes on from `node` with `cells`, as far as the tree has it.
    pub(crate) fn follow(&self, node: NodeId, cells: impl Iterator<Item = Cell>) -> Vec<NodeId> {
        let step = |node: &mut NodeId, cell| {
            *node = self.child(*node, cell)?;
            Some(*node)
        };
        cells.scan(node, step).collect()
    }

    /// How many lines there are.
    #[cfg(test)]
    pub(crate) fn leaf_count(&self) -> usize {
        self.preorder().filter(|&(node, _)| self.children(node).next().is_none()).count()
    }

    pub(crate) fn annotation(&self, node: NodeId) -> Option<&Annotation> {
        self.annotations.get(&node)
    }

    pub(crate) fn annotation_mut(&mut self, node: NodeId) -> &mut Annotation {
        self.annotations.entry(node).or_default()
    }

    /// Whether the tree holds nothing but the line `moves`, or the start of it.
    pub(crate) fn adds_nothing_to(&self, moves: &[Cell]) -> bool {
        let is_plain = |(count, (node, depth)): (usize, (NodeId, usize))| {
            count == depth
                && (depth == 0 || self.cell(node).as_ref() == moves.get(depth - 1))
                && self.annotation(node).is_none_or(|notes| *notes == Annotation::default())
        };
        self.preorder().enumerate().all(is_plain)
    }

    /// Adds a last child to `parent` in constant time, even if it has one for `cell` already.
    pub(crate) fn append(&mut self, parent: NodeId, cell: Cell) -> NodeId {
        let child = NodeId(self.nodes.len() as u32);
        self.nodes.push(Node::new(parent, cell));
        self.link_last(parent, child);
        child
    }

    /// The child of `parent` for `cell`, which is added if there is none.
    pub(crate) fn branch(&mut self, parent: NodeId, cell: Cell) -> NodeId {
        self.child(parent, cell).unwrap_or_else(|| self.append(parent, cell))
    }

    /// Makes the main line start with `moves`, and returns the node after them.
    pub(crate) fn add_main_line(&mut self, moves: &[Cell]) -> NodeId {
        let end = moves.iter().fold(NodeId::ROOT, |node, &cell| self.branch(node, cell));
        self.promote(end);
        end
    }

    /// Puts `node` on the main line. The other variations keep their order.
    pub(crate) fn promote(&mut self, node: NodeId) {
        for node in self.path(node) {
            let parent = self.nodes[node.index()].parent;
            let others: Vec<_> = self.children(parent).filter(|&child| child != node).collect();
            self.relink(parent, [node].into_iter().chain(others));
        }
    }

    /// Removes `node` and every line after it. The root stays, and loses its lines.
    pub(crate) fn delete(&mut self, node: NodeId) {
        let parent = self.parent(node).unwrap_or(NodeId::ROOT);
        let (removed, kept): (Vec<_>, Vec<_>) =
            self.children(parent).partition(|&child| child == node || node == NodeId::ROOT);
        for child in removed {
            self.nodes[child.index()].is_deleted = true;
        }
        self.relink(parent, kept);
    }

    fn child(&self, parent: NodeId, cell: Cell) -> Option<NodeId> {
        self.children(parent).find(|&child| self.cell(child) == Some(cell))
    }

    /// `node`, and then each parent up to the root.
    fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.parent(node))
    }

    fn relink(&mut self, parent: NodeId, children: impl IntoIterator<Item = NodeId>) {
        self.nodes[parent.index()].children = None;
        for child in children {
            self.link_last(parent, child);
        }
    }

    fn link_last(&mut self, parent: NodeId, child: NodeId) {
        self.nodes[child.index()].next_sibling = None;
        let first = match self.nodes[parent.index()].children {
            Some((first, last)) => {
                self.nodes[last.index()].next_sibling = Some(child);
                first
            }
            None => child,
        };
        self.nodes[parent.index()].children = Some((first, child));
    }
}

/// A [`MoveTree`] under some rules, with a cursor on one node.
///
/// A move is checked when the cursor steps onto it. So a file's tree opens at once, and keeps the
/// lines that show a forbidden move. The cursor is always on a legal position.
#[derive(Clone, Debug)]
pub(crate) struct GameTree {
    moves: MoveTree,
    cursor: NodeId,
    /// The position at the cursor.
    game: Game,
}

impl GameTree {
    /// The lines of `moves`, with those of `game` as the main line. The cursor is after `game`'s
    /// last move. A resignation or a forfeit is left out, so that play can go on from there.
    pub(crate) fn new(mut game: Game, mut moves: MoveTree) -> Self {
        game.rewind(game.moves().len());
        let cursor = moves.add_main_line(game.moves());
        Self { moves, cursor, game }
    }

    pub(crate) fn moves(&self) -> &MoveTree {
        &self.moves
    }

    pub(crate) fn cursor(&self) -> NodeId {
        self.cursor
    }

    /// The position at the cursor.
    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// The game after the main line, or after as much of it as is legal.
    pub(crate) fn main_game(&self) -> Game {
        let mut game = self.game.clone();
        game.rewind(0);
        for cell in self.moves.main_line(NodeId::ROOT).filter_map(|node| self.moves.cell(node)) {
            if game.play(cell).is_err() {
                break;
            }
        }
        game
    }

    /// Plays `cell` at the cursor. If that move is new there, it starts a last variation.
    pub(crate) fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        self.game.play(cell)?;
        self.cursor = self.moves.branch(self.cursor, cell);
        Ok(())
    }

    /// Steps to the first child. Returns `false` if there is none, or its move is illegal.
    pub(crate) fn forward(&mut self) -> bool {
        let child = self.moves.children(self.cursor).next();
        child.is_some_and(|child| self.enter(child).is_ok())
    }

    /// Steps to the parent. Returns `false` at the root.
    pub(crate) fn back(&mut self) -> bool {
        let Some(parent) = self.moves.parent(self.cursor) else { return false };
        self.game.undo();
        self.cursor = parent;
        true
    }

    /// Moves the cursor to `node`. If a move on the way is illegal, it stops before that move.
    pub(crate) fn go_to(&mut self, node: NodeId) -> Result<(), MoveError> {
        self.game.rewind(0);
        self.cursor = NodeId::ROOT;
        self.moves.path(node).into_iter().try_for_each(|node| self.enter(node))
    }

    /// What is written about the position at the cursor.
    pub(crate) fn annotation_mut(&mut self) -> &mut Annotation {
        self.moves.annotation_mut(self.cursor)
    }

    /// As [`MoveTree::promote`]. The cursor stays on its node.
    pub(crate) fn promote(&mut self, node: NodeId) {
        self.moves.promote(node);
    }

    /// As [`MoveTree::delete`]. If the cursor's node is removed, it steps back to one that is left.
    pub(crate) fn delete(&mut self, node: NodeId) {
        self.moves.delete(node);
        let depth = self.moves.path(self.cursor).len();
        while self.game.moves().len() > depth {
            self.back();
        }
    }

    /// Steps to a child of the cursor's node.
    fn enter(&mut self, child: NodeId) -> Result<(), MoveError> {
        self.game.play(self.moves.nodes[child.index()].cell)?;
        self.cursor = child;
        Ok(())
    }
}
