//! The keys that pace a watched game, and wind it or a finished one back and forth.

use ratatui::crossterm::event::KeyCode;

use crate::adapters::tui::screen::Screen;

/// How many moves a page key winds.
const LEAP: usize = 10;

impl Screen {
    /// Acts on the key, and returns true, if it is one of these.
    pub(super) fn wind(&mut self, code: KeyCode) -> bool {
        use KeyCode::{Char, End, Enter, Home, Left, PageDown, PageUp, Right};

        let (watched, shown) = (self.is_watched(), self.timeline.shown());
        let code = match code {
            Left if self.arrows_seek() => Char(','),
            Right if self.arrows_seek() => Char('.'),
            Enter if watched => Char('.'),
            code => code,
        };
        match code {
            _ if !self.can_seek() => return false,
            Char(',' | '<') => self.jump_to(shown.saturating_sub(1)),
            Char('.' | '>') if self.timeline.is_at_end() && self.expects_more_moves() => {
                self.playback.step()
            }
            Char('.' | '>') => self.jump_to(shown + 1),
            Home => self.jump_to(0),
            End => self.jump_to(usize::MAX),
            PageUp if self.is_replay() => self.jump_to(shown.saturating_sub(LEAP)),
            PageDown if self.is_replay() => self.jump_to(shown + LEAP),
            Char(' ' | 'p' | 'P') if watched => self.pause_or_play(),
            Char('+' | '=') if watched => self.playback.faster(),
            Char('-' | '_') if watched => self.playback.slower(),
            _ => return false,
        }
        true
    }

    /// Whether left and right step through the moves, having no use for the cursor.
    pub(in crate::adapters::tui) fn arrows_seek(&self) -> bool {
        self.is_replay() || (self.is_watched() && !self.scrolls_sideways())
    }

    /// Whether more moves are to come than the timeline holds.
    pub(in crate::adapters::tui) fn expects_more_moves(&self) -> bool {
        !self.is_replay() && !self.state.game().is_over()
    }

    /// At the end of a game, it plays again from the start.
    fn pause_or_play(&mut self) {
        if self.timeline.is_at_end() && !self.expects_more_moves() {
            self.jump_to(0);
        }
        self.playback.set_paused(!self.playback.paused);
    }
}
