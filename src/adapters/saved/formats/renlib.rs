//! Reads RenLib's two binary formats: the `.lib` tree and the `.pos` game. Both are on 15x15.
//!
//! A `.lib` file is a header, and then the tree in pre-order. A node is a cell, its flags, and then
//! any comment and label. A `.pos` file is the number of moves, and then a byte for each.

use super::parsed::{Notice, ParseError, ParsedGame, Place, TreeBuilder};
use crate::domain::{BoardSize, Cell, NodeId, Notation, Preset};

const SIGNATURE: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;

const HAS_LATER_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
/// In the old form or the new.
const HAS_COMMENT: u8 = 0x20 | 0x08;
const IS_NO_MOVE: u8 = 0x02;
/// Two more bytes of flags follow.
const HAS_EXTENSION: u8 = 0x01;
/// In the second of those two bytes.
const HAS_LABEL: u8 = 0x01;

/// Separates a comment's title from its text.
const TITLE_END: char = '\u{8}';

const LIB_PASS: u8 = 0;
const POS_PASS: u8 = 0xF0;

pub(super) fn detect(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

/// Reads a `.lib` file. Its main line runs to the first leaf.
pub(super) fn read_lib(bytes: &[u8]) -> Result<ParsedGame, ParseError> {
    let mut reader = NodeReader { bytes, at: 0, is_utf8: true };
    reader.take(HEADER_BYTES)?;
    let (mut parsed, mut builder) = (empty_game(), TreeBuilder::default());
    // The node that the next move follows. It is `None` after a pass, where the line is cut off.
    let mut current = Some(NodeId::ROOT);
    // The parent of each sibling that is still to come.
    let mut branch_points = Vec::new();
    let (mut on_main_line, mut is_sibling_due) = (true, false);

    while !reader.is_at_end() {
        let (is_first, place) = (reader.at == HEADER_BYTES, Place::Byte(reader.at + 1));
        let error = |cause| ParseError::at(place, cause);
        let Node { code, flags, comment, label } = reader.node()?;
        let parent = current;
        if flags & HAS_LATER_SIBLING != 0 {
            branch_points.push(parent);
        }
        if code != LIB_PASS {
            let cell = Cell::new(i32::from(code >> 4) + 1, i32::from(code & 0xF));
            check_on_board(cell, code).map_err(error)?;
            // A label is drawn on the move's cell while that move is still to be chosen.
            if let (Some(parent), Some(label)) = (parent, label) {
                builder.label(parent, cell, &label);
            }
            if flags & IS_NO_MOVE == 0 {
                let child = parent.map(|parent| builder.append(parent, cell));
                current = child.transpose().map_err(error)?;
                if on_main_line {
                    parsed.push(cell, place, &spelling(cell)).map_err(error)?;
                }
            }
        } else if !is_first {
            if on_main_line {
                parsed.pass();
            } else if current.is_some() {
                builder.cut_count += 1;
            }
            current = None;
        }
        if let (Some(node), Some(comment)) = (current, comment) {
            builder.comment(node, &comment.replace(TITLE_END, "\n"));
        }
        is_sibling_due = !branch_points.is_empty();
        if flags & IS_LEAF != 0 {
            on_main_line = false;
            // A file may leave out its empty root, and then each first move starts from there.
            current = branch_points.pop().unwrap_or(Some(NodeId::ROOT));
        }
    }
    if is_sibling_due {
        parsed.notices.push(Notice::VariationsMissing);
    }
    if !reader.is_utf8 {
        parsed.notices.push(Notice::CommentsNotUtf8);
    }
    parsed.set_tree(builder);
    Ok(parsed)
}

struct Node {
    /// The row from 0 in the high four bits, and the column from 1 in the low four.
    code: u8,
    flags: u8,
    comment: Option<String>,
    label: Option<String>,
}

struct NodeReader<'a> {
    bytes: &'a [u8],
    /// How many bytes have been read.
    at: usize,
    /// Whether every text so far was UTF-8. The file does not say what its encoding is.
    is_utf8: bool,
}

impl<'a> NodeReader<'a> {
    /// Some files end in a stray line break.
    fn is_at_end(&self) -> bool {
        matches!(&self.bytes[self.at..], b"" | b"\n" | b"\r\n")
    }

    fn node(&mut self) -> Result<Node, ParseError> {
        let pair = self.take(2)?;
        let (code, flags) = (pair[0], pair[1]);
        let has_label = flags & HAS_EXTENSION != 0 && self.take(2)?[1] & HAS_LABEL != 0;
        let comment = (flags & HAS_COMMENT != 0).then(|| self.text()).transpose()?;
        let label = has_label.then(|| self.text()).transpose()?;
        Ok(Node { code, flags, comment, label })
    }

    /// Reads text that ends with a zero, and is padded to an even length.
    fn text(&mut self) -> Result<String, ParseError> {
        let length = self.bytes[self.at..].iter().take_while(|&&byte| byte != 0).count();
        let text = &self.take(length + 1)?[..length];
        if length % 2 == 0 && self.at < self.bytes.len() {
            self.at += 1;
        }
        self.is_utf8 &= str::from_utf8(text).is_ok();
        Ok(String::from_utf8_lossy(text).into_owned())
    }

    fn take(&mut self, count: usize) -> Result<&'a [u8], ParseError> {
        let cut_off = || ParseError::at(Place::Byte(self.at + 1), "this RenLib file is cut off");
        let taken = self.bytes.get(self.at..self.at + count).ok_or_else(cut_off)?;
        self.at += count;
        Ok(taken)
    }
}

/// Whether the first byte counts the others, as in a `.pos` file.
pub(super) fn has_pos_length(bytes: &[u8]) -> bool {
    bytes.split_first().is_some_and(|(&count, moves)| usize::from(count) == moves.len())
}

/// Reads a `.pos` file. Each move is `15 * row + column`, with both counted from 0.
pub(super) fn read_pos(bytes: &[u8]) -> Result<ParsedGame, ParseError> {
    if !has_pos_length(bytes) {
        let cause = "a .pos file starts with its number of moves, but this one has another length";
        return Err(ParseError::at(Place::Byte(1), cause));
    }
    let mut parsed = empty_game();
    for (number, &code) in (1..).zip(bytes).skip(1) {
        if code == POS_PASS {
            parsed.pass();
            continue;
        }
        let place = Place::Byte(number);
        let cell = Cell::new(i32::from(code / 15) + 1, i32::from(code % 15) + 1);
        check_on_board(cell, code)
            .and_then(|()| parsed.push(cell, place, &spelling(cell)))
            .map_err(|cause| ParseError::at(place, cause))?;
    }
    Ok(parsed)
}

fn board() -> BoardSize {
    Preset::Gomoku.rules().size()
}

fn empty_game() -> ParsedGame {
    let mut parsed = ParsedGame::default();
    parsed.transcript.size = Some(board());
    parsed
}

fn check_on_board(cell: Cell, code: u8) -> Result<(), String> {
    let is_on_board = [cell.row, cell.col].iter().all(|number| (1..=15).contains(number));
    if is_on_board { Ok(()) } else { Err(format!("{code:#04x} is not a cell of RenLib's board")) }
}

fn spelling(cell: Cell) -> String {
    Notation::Letters.format(cell, board().area())
}
