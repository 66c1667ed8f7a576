//! Puzzles for the practice screens. The page holds the attempt, so each call names its position.
//! `src/web/engine/puzzles.ts` has the page's side of each call.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::record::{GameRecord, VERSION, known_version, usual_notation};
use super::summary::{Summary, landings};
use super::{Failure, value};
use crate::adapters::SavedGame;
use crate::adapters::puzzles::{
    self, Card, CardRecord, HintStage, Judgement, Priority, Prover, Puzzle, PuzzleRecord, Theme,
    words,
};
use crate::adapters::record::{pair, pairs};
use crate::adapters::view::look::Look;
use crate::domain::{Cell, Player, Preset, SessionState};

const USUAL_SYMBOLS: [&str; 2] = ["X", "O"];

/// A puzzle and the progress with it, as the browser stores them. Every later release must read
/// this format, which `docs/browser.md` describes.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PracticeRecord {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    puzzle: PuzzleRecord,
    /// In turn order. They are those of the game that the puzzle comes from.
    symbols: [String; 2],
    is_mine: bool,
    card: Option<CardRecord>,
}

impl PracticeRecord {
    fn new(puzzle: Puzzle) -> Self {
        let (puzzle, symbols) = (PuzzleRecord(puzzle), USUAL_SYMBOLS.map(Into::into));
        Self { version: VERSION, puzzle, symbols, is_mine: false, card: None }
    }

    fn card(&self) -> Option<Card> {
        self.card.map(CardRecord::card)
    }

    /// The players. Where the board shows colours, they are named after those.
    fn players(&self) -> Vec<Player> {
        let player = |(place, symbol): (usize, &String)| {
            let name = match (Look::of(self.puzzle.0.game()), symbol.as_str()) {
                (Look::Stones, _) => ["Black", "White"][place],
                (Look::Discs, "X") => "Red",
                (Look::Discs, "O") => "Yellow",
                _ => return Player::human(symbol),
            };
            Player::human(symbol).with_name(name)
        };
        self.symbols.iter().enumerate().map(player).collect()
    }
}

/// A point in a puzzle.
#[derive(Deserialize)]
pub(super) struct At {
    record: PracticeRecord,
    /// The moves since the puzzle's own position.
    moves: Vec<[i32; 2]>,
}

impl At {
    fn puzzle(&self) -> &Puzzle {
        &self.record.puzzle.0
    }

    fn state(&self) -> Result<SessionState, Failure> {
        let mut game = self.puzzle().game().clone();
        self.moves.iter().try_for_each(|&[row, col]| game.play(Cell::new(row, col)))?;
        let notation = usual_notation(&game);
        Ok(SessionState::new(game, self.record.players())?.with_notation(notation))
    }

    /// The position as the page draws it. An illegal move fails with its reason.
    fn view(&self) -> Result<Value, Failure> {
        let (puzzle, state) = (self.puzzle(), self.state()?);
        Ok(json!({
            "position": Summary::of(&GameRecord::new(SavedGame::of(&state))),
            "landings": landings(state.game()),
            "solver": puzzle.game().to_move().index(),
            "level": puzzle.level(),
            "task": words::task(puzzle, &state),
            "origin": words::origin(puzzle, &state),
        }))
    }
}

/// `now` is in seconds since 1970.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Call {
    /// The stored records come by id, and as JSON, so that one from a later release spoils no other.
    List {
        kept: Vec<(String, Value)>,
        now: u64,
    },
    BuiltIn {
        id: String,
    },
    View {
        at: At,
    },
    Judge {
        at: At,
        cell: [i32; 2],
    },
    Hint {
        at: At,
        stage: usize,
    },
    Solve {
        at: At,
    },
    Grade {
        record: PracticeRecord,
        solved: bool,
        now: u64,
    },
    Find {
        record: Box<GameRecord>,
        index: usize,
        later: Option<PracticeRecord>,
    },
}

/// What a worker keeps between calls.
#[derive(Default)]
pub(super) struct Practice {
    prover: Prover,
    /// Each built-in puzzle, with its id and its set.
    built_in: OnceCell<Vec<(String, Preset, Puzzle)>>,
}

impl Practice {
    pub(super) fn answer(&mut self, call: Call) -> Result<Value, Failure> {
        match call {
            Call::List { kept, now } => Ok(self.list(&kept, now)),
            Call::BuiltIn { id } => self.record(&id),
            Call::View { at } => at.view(),
            Call::Judge { at, cell } => self.judge(&at, cell),
            Call::Hint { at, stage } => self.hint(&at, stage),
            Call::Solve { at } => self.solve(&at),
            Call::Grade { record, solved, now } => {
                let card = Some(CardRecord::of(Card::after(record.card(), solved, now)));
                value(PracticeRecord { card, ..record })
            }
            Call::Find { record, index, later } => Ok(self.find(&record, index, later)),
        }
    }

    fn built_in(&self) -> &[(String, Preset, Puzzle)] {
        self.built_in.get_or_init(|| {
            let set =
                |preset| puzzles::built_in(preset).into_iter().map(move |it| (it.id(), preset, it));
            Preset::ALL.iter().copied().flat_map(set).collect()
        })
    }

    /// Every puzzle, built in or kept: those that are due first, and then the easiest first.
    fn list(&self, kept: &[(String, Value)], now: u64) -> Value {
        let read =
            |(id, record): &(String, Value)| (id.clone(), PracticeRecord::deserialize(record).ok());
        let records: HashMap<_, _> = kept.iter().map(read).collect();
        let built_in_ids: HashSet<_> = self.built_in().iter().map(|(id, ..)| id).collect();
        let built_in = self.built_in().iter().map(|(id, set, it)| (id, Some(set.name()), it));
        let others = kept.iter().filter(|(id, _)| !built_in_ids.contains(id));
        let others = others.filter_map(|(id, _)| Some((id, None, &records[id].as_ref()?.puzzle.0)));
        let entry = |(id, set, puzzle): (&String, Option<&str>, &Puzzle)| {
            // A record that cannot be read is left alone, and its puzzle is not set.
            let record = match records.get(id) {
                Some(record) => Some(record.as_ref()?),
                None => None,
            };
            let priority = Priority::of(record.and_then(PracticeRecord::card), now);
            let entry = json!({
                "id": id,
                "game": set,
                "isMine": record.is_some_and(|record| record.is_mine),
                "level": puzzle.level(),
                "theme": puzzle.theme().name(),
                "status": match priority {
                    Priority::Due => "due",
                    Priority::New => "new",
                    Priority::Waiting | Priority::Learnt => "solved",
                },
            });
            Some(((priority, puzzle.level()), entry))
        };
        let mut entries: Vec<_> = built_in.chain(others).filter_map(entry).collect();
        entries.sort_by_key(|&(order, _)| order);
        let entries: Vec<_> = entries.into_iter().map(|(_, entry)| entry).collect();
        let themes =
            Theme::ALL.map(|it| json!({"name": it.name(), "title": words::theme_title(it)}));
        json!({ "puzzles": entries, "themes": themes })
    }

    /// A new record for the built-in puzzle with this id.
    fn record(&self, id: &str) -> Result<Value, Failure> {
        let found = self.built_in().iter().find(|entry| entry.0 == id);
        value(PracticeRecord::new(found.ok_or("this release does not have that puzzle")?.2.clone()))
    }

    fn judge(&mut self, at: &At, [row, col]: [i32; 2]) -> Result<Value, Failure> {
        let (cell, state) = (Cell::new(row, col), at.state()?);
        let judgement = puzzles::judge(&mut self.prover, at.puzzle(), state.game(), cell)?;
        let (kind, replies) = match &judgement {
            Judgement::Right { reply: Some(reply), .. } => ("right", vec![*reply]),
            Judgement::Right { reply: None, .. } => ("solved", Vec::new()),
            Judgement::Wrong { refutation, .. } => ("wrong", refutation.clone()),
            Judgement::Unproved => ("unproved", Vec::new()),
        };
        let words = words::judgement(at.puzzle(), cell, &judgement, &state);
        Ok(json!({ "kind": kind, "words": words, "line": pairs(&[vec![cell], replies].concat()) }))
    }

    /// `stage` is 0 for the idea, 1 for the area and 2 for the move. A hint holds nothing of a later
    /// stage.
    fn hint(&mut self, at: &At, stage: usize) -> Result<Value, Failure> {
        let stages = [HintStage::Idea, HintStage::Area, HintStage::Move];
        let (stage, state) = (*stages.get(stage).ok_or("there is no further hint")?, at.state()?);
        let hint = puzzles::hint(&mut self.prover, at.puzzle(), state.game());
        let area = hint.filter(|_| stage == HintStage::Area).map(|hint| {
            let [[top, left], [bottom, right]] =
                [hint.area.top_left(), hint.area.bottom_right()].map(pair);
            json!({ "top": top, "left": left, "bottom": bottom, "right": right })
        });
        let cell = hint.filter(|_| stage == HintStage::Move).map(|hint| pair(hint.cell));
        let words = words::hint(at.puzzle(), hint.as_ref(), stage, &state);
        Ok(json!({ "kind": "hint", "words": words, "area": area, "cell": cell }))
    }

    fn solve(&mut self, at: &At) -> Result<Value, Failure> {
        let state = at.state()?;
        let line = puzzles::solution(&mut self.prover, at.puzzle(), state.game());
        let words = words::solution(line.as_deref(), &state);
        Ok(json!({ "kind": "solution", "words": words, "line": line.as_deref().map(pairs) }))
    }

    /// The puzzle that the move at `index` makes, or null. It is a repeat if the same move was missed
    /// again in the `later` puzzle.
    fn find(&mut self, record: &GameRecord, index: usize, later: Option<PracticeRecord>) -> Value {
        // The stones of an opening rule are placed for balance, and not to win.
        let opening = record.saved.club().opening.as_ref();
        let is_placed = opening.is_some_and(|opening| opening.placer(index).is_some());
        let ([first, second], false) = (record.players(), is_placed) else { return Value::Null };
        let found = puzzles::from_mistake(&mut self.prover, record.game(), index);
        json!(found.map(|puzzle| {
            let (id, symbols) = (puzzle.id(), [first, second].map(|it| it.symbol().into()));
            let is_repeat = later.is_some_and(|later| later.puzzle.0.repeats(&puzzle));
            let record = PracticeRecord { symbols, is_mine: true, ..PracticeRecord::new(puzzle) };
            json!({ "id": id, "record": record, "isRepeat": is_repeat })
        }))
    }
}
