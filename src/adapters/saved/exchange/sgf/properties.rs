//! What the properties on a game's main line mean.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::values::{self, LETTERS};
use crate::adapters::saved::exchange::reading::Reading;
use crate::adapters::text::quoted;
use crate::domain::{BoardSize, Cell, PlayerId};

/// Enough to fill the largest board and clear it again. A short rectangle names many points.
const MOST_SETUP_POINTS: usize = 2 * LETTERS.len().pow(2);

pub(super) struct Properties<'a> {
    reading: Reading,
    assumed: BoardSize,
    /// Decoded at the end, since `CA` may follow them.
    names: [&'a [u8]; 2],
    encoding: &'static Encoding,
    is_utf8: bool,
    moves_before_node: usize,
    setup_points: usize,
    unknown_rule: Option<String>,
}

impl<'a> Properties<'a> {
    pub(super) fn new(assumed: BoardSize, is_utf8: bool) -> Self {
        Self {
            reading: Reading::default(),
            assumed,
            names: [b"", b""],
            // The standard's default is Latin-1.
            encoding: WINDOWS_1252,
            is_utf8,
            moves_before_node: 0,
            setup_points: 0,
            unknown_rule: None,
        }
    }

    pub(super) fn start_node(&mut self) {
        self.moves_before_node = self.reading.transcript.moves.len();
    }

    /// Takes one value of a property, or says what is wrong with it.
    pub(super) fn take(&mut self, name: &str, raw: &'a [u8], line: usize) -> Result<(), String> {
        let value: String = String::from_utf8_lossy(raw).split_whitespace().collect();
        let is_not = |what| format!("{} is not {what}", quoted(&format!("{name}[{value}]")));
        let transcript = &mut self.reading.transcript;
        match name {
            "B" => self.take_move(PlayerId::FIRST, &value, line)?,
            "W" => self.take_move(PlayerId::SECOND, &value, line)?,
            _ if value.is_empty() => {}
            "AB" | "AW" | "AE" => {
                let points = values::read_points(&value).ok_or_else(|| is_not("a point"))?;
                self.reading.setup_line = line;
                let owner = values::read_colour(&name[1..]);
                points.cells().try_for_each(|cell| self.set_up(cell, owner))?;
            }
            "PL" if transcript.moves.is_empty() => {
                transcript.first_mover =
                    values::read_colour(&value).ok_or_else(|| is_not("PL[B] or PL[W]"))?;
            }
            "SZ" => {
                let size = values::read_size(&value).ok_or_else(|| is_not("a board's size"))?;
                set_once(&mut transcript.size, size, name)?;
            }
            "RU" => match values::read_rule(&value) {
                Some(rule) => set_once(&mut transcript.rule, rule, name)?,
                None => self.unknown_rule = Some(quoted(&value)),
            },
            "RE" => transcript.result = values::read_result(&value),
            "PB" => self.names[0] = raw,
            "PW" => self.names[1] = raw,
            "CA" => {
                let named = Encoding::for_label(raw).filter(|named| named.is_ascii_compatible());
                self.encoding = named.unwrap_or(self.encoding);
            }
            _ => {}
        }
        Ok(())
    }

    fn take_move(&mut self, player: PlayerId, value: &str, line: usize) -> Result<(), String> {
        let transcript = &mut self.reading.transcript;
        let (played, colour) = (transcript.moves.len(), values::write_colour(player));
        let spelling = format!("{colour}[{value}]");
        let fault = |what: &str| format!("move {}: {} {what}", played + 1, quoted(&spelling));

        let board = transcript.size.unwrap_or(self.assumed).area();
        let cell = values::read_point(value);
        if value.is_empty() || (value == "tt" && !cell.is_some_and(|cell| board.contains(cell))) {
            return Err(fault("is a pass, which cannot be played here"));
        }
        let cell = cell.ok_or_else(|| fault("is not a point such as [hh]"))?;
        if played == 0 {
            transcript.first_mover = player;
        }
        if player == transcript.mover_of(played) {
            self.reading.push(cell, line, &spelling)?;
        } else if transcript.moves[self.moves_before_node..].last() != Some(&cell) {
            return Err(fault("is that colour's second move running, which cannot be played here"));
        }
        Ok(())
    }

    /// Puts a mark on the cell or, for no owner, clears it.
    fn set_up(&mut self, cell: Cell, owner: Option<PlayerId>) -> Result<(), String> {
        let played = self.moves_before_node;
        if played > 0 {
            return Err(format!(
                "the board is set up after move {played}, which cannot be done here"
            ));
        }
        self.setup_points += 1;
        if self.setup_points > MOST_SETUP_POINTS {
            return Err("the set-up names more points than a board has".into());
        }
        let setup = &mut self.reading.transcript.setup;
        match owner {
            None => setup.retain(|&(marked, _)| marked != cell),
            Some(owner) if setup.contains(&(cell, owner)) => {}
            Some(owner) => setup.push((cell, owner)),
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Reading {
        let encoding = if self.is_utf8 { UTF_8 } else { self.encoding };
        let [black, white] = self.names.map(|name| values::read_text(name, encoding));
        self.reading.transcript = self.reading.transcript.with_names([&black, &white]);
        let unknown = self
            .unknown_rule
            .map(|rule| format!("its rule, {rule}, is not known here, so the rule flags give it"));
        self.reading.notices.extend(unknown);
        self.reading
    }
}

/// A property may repeat, but not contradict itself.
fn set_once<T: Copy + PartialEq>(slot: &mut Option<T>, value: T, name: &str) -> Result<(), String> {
    match slot.replace(value) {
        Some(earlier) if earlier != value => Err(format!("{name} has two different values")),
        _ => Ok(()),
    }
}
