//! Reads and writes the tree of an SGF game: its variations, comments and labels.

use encoding_rs::Encoding;

use super::lexer::Token;
use super::values;
use crate::adapters::saved::formats::parsed::TreeBuilder;
use crate::adapters::saved::formats::transcript::Transcript;
use crate::domain::{Annotation, Area, Cell, MoveTree, NodeId, PlayerId};

const MOVES_PER_LINE: usize = 12;

/// Builds the tree from every token of a game. A variation that cannot be held is cut short, and
/// never makes the file unreadable.
pub(super) struct VariationReader<'a> {
    builder: TreeBuilder,
    /// Where the next move goes. It is `None` in the part of a line that was cut off.
    end: Option<LineEnd>,
    /// The value of `end` at each `(` that is open.
    branch_points: Vec<Option<LineEnd>>,
    /// The values of `C` and `LB`. They are decoded last, since `CA` may come after them.
    raw_annotations: Vec<(NodeId, Option<Cell>, &'a [u8])>,
    /// How many of `raw_annotations` came before the current SGF node.
    annotations_before_node: usize,
    /// The move in the current SGF node.
    node_move: Option<(PlayerId, Cell)>,
}

#[derive(Clone, Copy)]
struct LineEnd {
    node: NodeId,
    /// How many moves lead to `node`.
    ply: usize,
}

impl<'a> VariationReader<'a> {
    pub(super) fn new() -> Self {
        Self {
            builder: TreeBuilder::default(),
            end: Some(LineEnd { node: NodeId::ROOT, ply: 0 }),
            branch_points: Vec::new(),
            raw_annotations: Vec::new(),
            annotations_before_node: 0,
            node_move: None,
        }
    }

    /// Follows a `(`, a `)` or a `;`.
    pub(super) fn punctuation(&mut self, token: Token) {
        match token {
            Token::Open => self.branch_points.push(self.end),
            Token::Close => self.end = self.branch_points.pop().flatten(),
            _ => {}
        }
        (self.annotations_before_node, self.node_move) = (self.raw_annotations.len(), None);
    }

    /// Reads one value of the property `name`. `main` is the main line as far as it has been read.
    pub(super) fn read(
        &mut self,
        name: &str,
        raw: &'a [u8],
        main: &Transcript,
        board: Area,
        on_main_line: bool,
    ) -> Result<(), String> {
        let Some(end) = self.end else { return Ok(()) };
        match name {
            "C" => self.raw_annotations.push((end.node, None, raw)),
            "LB" => {
                if let Some((point, [b':', text @ ..])) = raw.split_at_checked(2)
                    && let Some(cell) = values::read_point(&values::compact(point))
                {
                    self.raw_annotations.push((end.node, Some(cell), text));
                }
            }
            "AB" | "AW" | "AE" if !on_main_line && !raw.is_empty() => self.cut(on_main_line),
            _ => {
                for (player, point) in values::read_moves(name, raw) {
                    let Some(LineEnd { ply, .. }) = self.end else { break };
                    let player = player.unwrap_or(main.player_at(ply));
                    match values::read_point(&point).filter(|&cell| board.contains(cell)) {
                        Some(cell) if self.node_move == Some((player, cell)) => {}
                        Some(cell) if player == main.player_at(ply) => self.play(player, cell)?,
                        _ => self.cut(on_main_line),
                    }
                }
            }
        }
        Ok(())
    }

    fn play(&mut self, player: PlayerId, cell: Cell) -> Result<(), String> {
        let Some(LineEnd { node, ply }) = self.end else { return Ok(()) };
        let node = self.builder.append(node, cell)?;
        // A comment that stands before the move in its node is about that move too.
        for (owner, ..) in &mut self.raw_annotations[self.annotations_before_node..] {
            *owner = node;
        }
        self.annotations_before_node = self.raw_annotations.len();
        (self.end, self.node_move) = (Some(LineEnd { node, ply: ply + 1 }), Some((player, cell)));
        Ok(())
    }

    /// The main line has its own notices and errors.
    fn cut(&mut self, on_main_line: bool) {
        self.builder.cut_count += usize::from(!on_main_line);
        self.end = None;
    }

    pub(super) fn finish(mut self, encoding: &'static Encoding) -> TreeBuilder {
        for (node, cell, raw) in self.raw_annotations {
            match cell {
                Some(cell) => self.builder.label(node, cell, &values::read_line(raw, encoding)),
                None => self.builder.comment(node, &values::read_text(raw, encoding)),
            }
        }
        self.builder
    }
}

/// Appends everything that follows the root's own properties, but for the last `)`. The tree's main
/// line must start with the moves of `main`.
pub(super) fn write(text: &mut String, tree: &MoveTree, main: &Transcript) {
    let main_end = tree.main_line(NodeId::ROOT).nth(main.moves.len());
    // The depth of the first move of each variation that is open.
    let mut open_variations = Vec::new();
    for (node, depth) in tree.preorder() {
        if let (Some(parent), Some(cell)) = (tree.parent(node), tree.cell(node)) {
            while open_variations.pop_if(|start| *start >= depth).is_some() {
                text.push(')');
            }
            if Some(parent) == main_end || tree.children(parent).nth(1).is_some() {
                open_variations.push(depth);
                *text += "\n(";
            } else if (depth - 1) % MOVES_PER_LINE == 0 {
                text.push('\n');
            }
            let colour = values::write_colour(main.player_at(depth - 1));
            text.extend([";", colour, "[", &values::write_point(cell), "]"]);
        }
        if let Some(annotation) = tree.annotation(node) {
            write_annotation(text, annotation);
        }
        // The game stops here, though the tree goes on. An empty first variation ends the main line.
        if Some(node) == main_end && tree.children(node).next().is_some() {
            *text += "\n(;)";
        }
    }
    *text += &")".repeat(open_variations.len());
}

fn write_annotation(text: &mut String, Annotation { comment, labels }: &Annotation) {
    if !comment.is_empty() {
        *text += &format!("C[{}]", values::write_text(comment));
    }
    if !labels.is_empty() {
        *text += "LB";
    }
    for (cell, label) in labels {
        *text += &format!("[{}:{}]", values::write_point(*cell), values::write_text(label));
    }
}
