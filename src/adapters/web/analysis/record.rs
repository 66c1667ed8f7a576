//! An analysis as the browser stores it. Every later release must read this format, which
//! `docs/analysis-board.md` describes.
//!
//! The tree is stored as the edits that made it. A change to a file of a million moves then writes
//! a few bytes, and to undo an edit is to leave it out.

use serde::{Deserialize, Serialize};

use super::review::ReviewRecord;
use crate::adapters::text::printable_lines;
use crate::adapters::web::Failure;
use crate::adapters::web::record::{GameRecord, known_version};
use crate::adapters::web::variations::TreeRecord;
use crate::domain::{Cell, GameTree, NodeId};

#[derive(Deserialize, Serialize)]
pub(in crate::adapters::web) struct AnalysisRecord {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    pub(super) game: GameRecord,
    /// The id of the kept game that is analysed.
    pub(super) of: Option<String>,
    /// The id of the variations that came with a file.
    pub(super) tree: Option<String>,
    pub(super) edits: Vec<Edit>,
    pub(super) review: Option<ReviewRecord>,
}

/// A number is a node's. The file's nodes come first, and each new move takes the next number.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Edit {
    /// Makes the game's moves the start of the main line. The player cannot undo this.
    Game(Vec<[i32; 2]>),
    Add(usize, Vec<[i32; 2]>),
    Promote(usize),
    Delete(usize),
    Comment(usize, String),
}

impl AnalysisRecord {
    /// The tree after every edit, given the file's variations.
    pub(super) fn replay(&self, file: Option<&TreeRecord>) -> Result<GameTree, Failure> {
        let mut start = self.game.game().clone();
        start.rewind(0);
        let moves = file.map(TreeRecord::to_tree).transpose()?.unwrap_or_default();
        let mut tree = GameTree::new(start, moves);
        for edit in &self.edits {
            edit.apply(&mut tree).map_err(|cause| format!("the analysis is damaged: {cause}"))?;
        }
        Ok(tree)
    }

    /// Notes an edit. The keystrokes of one comment make one edit.
    pub(super) fn push(&mut self, edit: Edit) {
        if let (Edit::Comment(node, _), Some(Edit::Comment(last, _))) = (&edit, self.edits.last())
            && node == last
        {
            self.edits.pop();
        }
        self.edits.push(edit);
    }

    pub(super) fn can_undo(&self) -> bool {
        !matches!(self.edits.last(), None | Some(Edit::Game(_)))
    }
}

impl Edit {
    /// The number of the node that the edit starts from.
    pub(super) fn node(&self) -> usize {
        match *self {
            Self::Game(_) => NodeId::ROOT.index(),
            Self::Add(node, _) | Self::Promote(node) | Self::Delete(node) => node,
            Self::Comment(node, _) => node,
        }
    }

    /// Edits the tree, and leaves its cursor where the edit ends.
    pub(super) fn apply(&self, tree: &mut GameTree) -> Result<(), Failure> {
        let node = tree.moves().node(self.node()).ok_or("that move is no longer there")?;
        tree.go_to(node)?;
        if let Self::Game(moves) | Self::Add(_, moves) = self {
            cells(moves).try_for_each(|cell| tree.play(cell))?;
        }
        match self {
            Self::Add(..) => {}
            Self::Game(_) | Self::Promote(_) => tree.promote(tree.cursor()),
            Self::Delete(_) => tree.delete(node),
            Self::Comment(_, text) => tree.annotation_mut().comment = printable_lines(text),
        }
        Ok(())
    }
}

pub(super) fn cells(pairs: &[[i32; 2]]) -> impl Iterator<Item = Cell> {
    pairs.iter().map(|&[row, col]| Cell::new(row, col))
}
