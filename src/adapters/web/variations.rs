//! The variations of a file, as the browser stores them. Every later release must read this format,
//! which `docs/analysis-board.md` describes.

use serde::{Deserialize, Serialize};

use super::Failure;
use crate::adapters::record::pair;
use crate::domain::{Annotation, Cell, MoveTree, NodeId};

const VERSION: u32 = 1;
/// The letters that number the columns and the rows, as in SGF. No file's tree is on a larger board.
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// Follows the last move of a line once for each move that is then taken back.
const BACK: u8 = b'.';

/// A tree whose nodes are numbered in pre-order, from 0 for the position before the first move.
#[derive(Deserialize, Serialize)]
pub(super) struct TreeRecord {
    version: u32,
    /// A walk through the tree: `hhig.hg` is h8 with the two replies i9 and h9.
    moves: String,
    notes: Vec<Note>,
}

/// A node's number, its comment, and its labels.
#[derive(Deserialize, Serialize)]
struct Note(usize, String, Vec<([i32; 2], String)>);

impl TreeRecord {
    pub(super) fn of(tree: &MoveTree) -> Result<Self, Failure> {
        let letter = |number: i32| LETTERS.get(number as usize - 1).map(|&it| char::from(it));
        let (mut moves, mut notes, mut last_depth) = (String::new(), Vec::new(), 0);
        for (number, (node, depth)) in tree.preorder().enumerate() {
            if let Some(cell) = tree.cell(node) {
                moves.extend((depth..=last_depth).map(|_| char::from(BACK)));
                for number in [cell.col, cell.row] {
                    moves.push(letter(number).ok_or("a variation is off the board")?);
                }
                last_depth = depth;
            }
            if let Some(Annotation { comment, labels }) = tree.annotation(node) {
                let labels = labels.iter().map(|(cell, text)| (pair(*cell), text.clone()));
                notes.push(Note(number, comment.clone(), labels.collect()));
            }
        }
        Ok(Self { version: VERSION, moves, notes })
    }

    /// The tree, in which each node's index is its number here.
    pub(super) fn to_tree(&self) -> Result<MoveTree, Failure> {
        const DAMAGED: &str = "its variations are damaged";
        if self.version != VERSION {
            return Err("it is from a later release of Noughts".into());
        }
        let number = |letter| (1..).zip(LETTERS).find_map(|(n, &it)| (it == letter).then_some(n));
        let (mut tree, mut nodes) = (MoveTree::default(), vec![NodeId::ROOT]);
        let (mut text, mut current) = (self.moves.bytes(), NodeId::ROOT);
        while let Some(first) = text.next() {
            if first == BACK {
                current = tree.parent(current).ok_or(DAMAGED)?;
                continue;
            }
            let (col, row) = number(first).zip(text.next().and_then(number)).ok_or(DAMAGED)?;
            current = tree.append(current, Cell::new(row, col));
            nodes.push(current);
        }
        for Note(number, comment, labels) in &self.notes {
            let labels =
                labels.iter().map(|([row, col], text)| (Cell::new(*row, *col), text.clone()));
            *tree.annotation_mut(*nodes.get(*number).ok_or(DAMAGED)?) =
                Annotation { comment: comment.clone(), labels: labels.collect() };
        }
        Ok(tree)
    }

    /// A key that is the same for the same tree, so that a file which is opened twice is kept once.
    pub(super) fn id(&self) -> Result<String, Failure> {
        Ok(fingerprint(&serde_json::to_vec(self)?))
    }
}

/// The 64-bit FNV-1a hash. The standard library's hash may change from one release to the next.
pub(super) fn fingerprint(bytes: &[u8]) -> String {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    format!("{:016x}", bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix))
}
