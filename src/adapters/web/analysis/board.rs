//! The open analysis: a tree with a cursor, which takes the page's actions.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::outline::{Row, outline};
use super::record::{AnalysisRecord, Edit, cells};
use super::review::ReviewRecord;
use super::threat::threat_cells;
use super::{position_of, spoken};
use crate::adapters::GameFormat;
use crate::adapters::record::{pair, pairs};
use crate::adapters::saved::move_list::describe_move_error;
use crate::adapters::view::tactics::tactic_in_words;
use crate::adapters::web::catalogue::sentence;
use crate::adapters::web::record::GameRecord;
use crate::adapters::web::summary::Summary;
use crate::adapters::web::summary::landings;
use crate::adapters::web::variations::TreeRecord;
use crate::adapters::web::{Failure, link};
use crate::domain::{Cell, GameTree, MoveError, NodeId};
use crate::engine::tactics::Tactic;

/// The most continuations of one position that the board marks.
const MAX_CONTINUATIONS: usize = 400;

#[derive(Deserialize)]
pub(in crate::adapters::web) struct Opening {
    record: AnalysisRecord,
    /// The variations that `record` names.
    tree: Option<TreeRecord>,
    /// The kept game as it stands now. It may have gone on since it was last analysed.
    game: Option<GameRecord>,
    /// The node to show. Without it, `at` counts moves along the game.
    node: Option<usize>,
    at: Option<usize>,
}

/// A number is a node's index.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::adapters::web) enum Action {
    First,
    Back,
    Forward,
    Last,
    /// To the move that is listed before this one as an alternative, and after it.
    PreviousLine,
    NextLine,
    Go(usize),
    /// Under gravity only the column counts.
    Play([i32; 2]),
    /// Adds a line, and goes to its move number `stop`, counted from 1.
    Line {
        after: usize,
        moves: Vec<[i32; 2]>,
        stop: usize,
    },
    Promote,
    Delete,
    Comment {
        node: usize,
        text: String,
    },
    Undo,
    KeepReview(ReviewRecord),
}

pub(super) struct AnalysisBoard {
    record: AnalysisRecord,
    file: Option<TreeRecord>,
    tree: GameTree,
    /// Whether the record has changed since the last view.
    is_changed: bool,
    /// The nodes of the line that the last action added or followed.
    line: Vec<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct View<'a> {
    #[serde(flatten)]
    summary: Summary,
    position: GameRecord,
    key: String,
    node: usize,
    link: Option<String>,
    landings: Vec<[i32; 2]>,
    rows: Vec<Row>,
    next: Vec<[i32; 2]>,
    comment: &'a str,
    labels: Vec<([i32; 2], &'a str)>,
    does: Option<String>,
    threat: Vec<[i32; 2]>,
    way_back: Option<usize>,
    is_game_end: bool,
    can_promote: bool,
    can_delete: bool,
    can_undo: bool,
    reviewed: Vec<usize>,
    line: Vec<usize>,
    record: Option<&'a AnalysisRecord>,
    refusal: Option<String>,
}

impl AnalysisBoard {
    pub(super) fn open(opening: Opening) -> Result<Self, Failure> {
        let Opening { mut record, tree: file, game, node, at } = opening;
        let mut is_new = record.edits.is_empty();
        if let Some(game) = game {
            is_new |= game.game().moves() != record.game.game().moves();
            record.game = game;
        }
        if is_new {
            record.push(Edit::Game(pairs(record.game.game().moves())));
        }
        let tree = record.replay(file.as_ref())?;
        let mut board = Self { record, file, tree, is_changed: true, line: Vec::new() };
        let moves = board.tree.moves();
        let start = (node.and_then(|node| moves.node(node)))
            .or_else(|| board.game_line().into_iter().take(at.unwrap_or(usize::MAX)).next_back());
        // A file's line may hold an illegal move, and then the cursor stops before it.
        let _ = board.tree.go_to(start.unwrap_or(NodeId::ROOT));
        Ok(board)
    }

    /// The view, with the game that is analysed.
    pub(super) fn first_view(&mut self) -> Result<Value, Failure> {
        Ok(json!({ "game": Summary::of(&self.record.game), "view": self.view(None)? }))
    }

    pub(super) fn act(&mut self, action: Action) -> Result<Value, Failure> {
        let refusal = self.perform(action).err().map(|cause| sentence(&cause.to_string()));
        self.view(refusal)
    }

    fn perform(&mut self, action: Action) -> Result<(), Failure> {
        let (moves, cursor) = (self.tree.moves(), self.tree.cursor());
        match action {
            Action::First => self.go_to(Some(NodeId::ROOT))?,
            Action::Back => _ = self.tree.back(),
            Action::Forward => {
                let child = moves.children(cursor).next();
                self.go_to(child)?;
            }
            Action::Last => while self.tree.forward() {},
            Action::PreviousLine => self.go_to(self.previous_line())?,
            Action::NextLine => {
                let fork = self.fork().and_then(|node| moves.next_sibling(node));
                self.go_to(fork)?;
            }
            Action::Go(node) => self.go_to(moves.node(node))?,
            Action::Play([row, col]) => {
                let game = self.tree.game();
                let cell = match game.rules().has_gravity() {
                    true => game.landing(col).ok_or("that column is full")?,
                    false => Cell::new(row, col),
                };
                self.add(cursor, vec![pair(cell)], 1)?;
            }
            Action::Line { after, moves: line, stop } => {
                self.add(moves.node(after).ok_or("that move is no longer there")?, line, stop)?;
            }
            Action::Promote if self.can_promote() => self.edit(Edit::Promote(cursor.index()))?,
            Action::Delete if self.can_delete() => self.edit(Edit::Delete(cursor.index()))?,
            Action::Comment { node, text } => {
                self.edit(Edit::Comment(node, text))?;
                self.go_to(Some(cursor))?;
            }
            Action::Undo if self.record.can_undo() => self.undo()?,
            Action::KeepReview(review) => {
                (self.record.review, self.is_changed) = (Some(review), true)
            }
            Action::Promote | Action::Delete | Action::Undo => {}
        }
        Ok(())
    }

    fn go_to(&mut self, node: Option<NodeId>) -> Result<(), Failure> {
        let Some(Err(error)) = node.map(|node| self.tree.go_to(node)) else { return Ok(()) };
        Err(format!("this line cannot go on: {}", self.describe(error)).into())
    }

    fn describe(&self, error: MoveError) -> String {
        use MoveError::{Floating, Forbidden, OffBoard, Taken};

        let area = self.tree.game().rules().size().area();
        match error {
            Taken(cell) | Floating(cell) | Forbidden(cell, _) => {
                let name = self.record.game.saved.notation().format(cell, area);
                describe_move_error(error, &format!("cell {name}"))
            }
            OffBoard(_) => "that cell is off the board".into(),
            _ => error.to_string(),
        }
    }

    /// The latest move on the way to the cursor that has an alternative.
    fn fork(&self) -> Option<NodeId> {
        let moves = self.tree.moves();
        let has_alternative = |&node: &NodeId| {
            moves.parent(node).is_some_and(|it| moves.children(it).nth(1).is_some())
        };
        moves.path(self.tree.cursor()).into_iter().rfind(has_alternative)
    }

    fn previous_line(&self) -> Option<NodeId> {
        let (moves, fork) = (self.tree.moves(), self.fork()?);
        moves.children(moves.parent(fork)?).take_while(|&node| node != fork).last()
    }

    /// Adds a line whole or not at all. One that is there already is only followed.
    fn add(&mut self, after: NodeId, line: Vec<[i32; 2]>, stop: usize) -> Result<(), Failure> {
        self.go_to(Some(after))?;
        let mut trial = self.tree.game().clone();
        cells(&line).try_for_each(|cell| trial.play(cell)).map_err(|error| self.describe(error))?;
        if self.tree.moves().follow(after, cells(&line)).len() < line.len() {
            self.edit(Edit::Add(after.index(), line.clone()))?;
        }
        let nodes = self.tree.moves().follow(after, cells(&line));
        self.line = nodes.iter().map(|node| node.index()).collect();
        self.go_to(nodes.into_iter().take(stop).next_back())
    }

    fn edit(&mut self, edit: Edit) -> Result<(), Failure> {
        edit.apply(&mut self.tree)?;
        self.record.push(edit);
        self.is_changed = true;
        Ok(())
    }

    fn undo(&mut self) -> Result<(), Failure> {
        let Some(edit) = self.record.edits.pop() else { return Ok(()) };
        (self.tree, self.is_changed) = (self.record.replay(self.file.as_ref())?, true);
        self.go_to(self.tree.moves().node(edit.node()))
    }

    /// The nodes of the game's moves. In an analysis that began without any, the main line's.
    fn game_line(&self) -> Vec<NodeId> {
        let moves = self.tree.moves();
        match self.record.game.game().moves() {
            [] => moves.main_line(NodeId::ROOT).skip(1).collect(),
            played => moves.follow(NodeId::ROOT, played.iter().copied()),
        }
    }

    fn can_promote(&self) -> bool {
        let (moves, depth) = (self.tree.moves(), self.tree.game().moves().len());
        moves.main_line(NodeId::ROOT).nth(depth) != Some(self.tree.cursor())
    }

    /// The moves of a kept game stay, since the analysis is of them.
    fn can_delete(&self) -> bool {
        let cursor = self.tree.cursor();
        let is_played = self.record.of.is_some()
            && self.record.game.game().moves().starts_with(self.tree.game().moves());
        cursor != NodeId::ROOT && !is_played
    }

    /// The main line. Moves that were tried after the end of a kept game are no part of it.
    pub(super) fn game_to_review(&self) -> GameRecord {
        let mut record = self.record.game.clone();
        let is_main = self.tree.main_game().moves().starts_with(record.game().moves());
        if !(is_main && self.record.of.is_some()) {
            record.saved = record.saved.with_tree(&self.tree);
        }
        record
    }

    /// The game that the kept review is of. The main line may have changed since.
    pub(super) fn reviewed_game(&self) -> Result<GameRecord, Failure> {
        let review = self.record.review.as_ref().ok_or("there is no review")?;
        let mut game = self.record.game.game().clone();
        if review.moves().eq(game.moves().iter().copied()) {
            return Ok(self.record.game.clone());
        }
        game.rewind(0);
        review.moves().try_for_each(|cell| game.play(cell))?;
        position_of(&self.record.game, game)
    }

    /// The text of the SGF file, and what it leaves out.
    pub(super) fn sgf(&self) -> Result<Value, Failure> {
        let saved = self.record.game.saved.clone().with_tree(&self.tree);
        let (bytes, omissions) = saved.to_bytes(GameFormat::Sgf).map_err(|_| {
            "SGF holds two players on a board of up to 52×52. \
             Export all, in My games, saves any analysis"
        })?;
        let notices: Vec<_> = omissions.iter().map(|omission| sentence(omission)).collect();
        Ok(json!({ "text": String::from_utf8(bytes)?, "notices": notices }))
    }

    fn view(&mut self, refusal: Option<String>) -> Result<Value, Failure> {
        let (is_changed, line) =
            (std::mem::take(&mut self.is_changed), std::mem::take(&mut self.line));
        let (moves, cursor, game) = (self.tree.moves(), self.tree.cursor(), self.tree.game());
        let position = position_of(&self.record.game, game.clone())?;
        let (path, game_line) = (moves.path(cursor), self.game_line());
        let shared = path.iter().zip(&game_line).take_while(|(own, played)| own == played).count();
        let played = self.record.game.game().moves();

        let mut before = game.clone();
        let last = before.undo().and_then(|cell| Some((cell, Tactic::of(&mut before, cell)?)));
        let state = spoken(&position)?;
        let notes = moves.annotation(cursor);
        let labels = notes.iter().flat_map(|notes| &notes.labels);
        let reviewed = self.record.review.iter().flat_map(ReviewRecord::moves);
        let next = moves.children(cursor).take(MAX_CONTINUATIONS);
        Ok(serde_json::to_value(View {
            summary: Summary::of(&position),
            key: format!("{:x}", game.key()),
            node: cursor.index(),
            // The game's own link has its result, and the moves that are still to come.
            link: link::write(match played.starts_with(game.moves()) {
                true => &self.record.game,
                false => &position,
            }),
            position,
            landings: landings(game),
            rows: outline(&self.tree),
            next: next.filter_map(|node| moves.cell(node)).map(pair).collect(),
            comment: notes.map_or("", |notes| &notes.comment),
            labels: labels.map(|(cell, text)| (pair(*cell), text.as_str())).collect(),
            does: last.and_then(|(_, tactic)| tactic_in_words(tactic, &state)),
            threat: last.map_or(Vec::new(), |(_, tactic)| pairs(&threat_cells(game, tactic))),
            way_back: (shared < path.len())
                .then(|| path[..shared].last().map_or(0, |it| it.index())),
            is_game_end: played == game.moves(),
            can_promote: self.can_promote(),
            can_delete: self.can_delete(),
            can_undo: self.record.can_undo(),
            reviewed: moves.follow(NodeId::ROOT, reviewed).into_iter().map(NodeId::index).collect(),
            line,
            record: is_changed.then_some(&self.record),
            refusal,
        })?)
    }
}
