//! A text that takes the whole screen, and scrolls.

pub(super) enum PagerContent {
    Help,
    Notice(String),
}

pub(super) struct Pager {
    pub(super) topic: PagerContent,
    /// The first line in sight.
    pub(super) top: usize,
    /// How many lines were in sight at the last frame.
    pub(super) height: usize,
    /// The most that `top` could be at the last frame.
    last_top: usize,
}

impl Pager {
    pub(super) fn new(topic: PagerContent) -> Self {
        Self { topic, top: 0, height: 1, last_top: usize::MAX }
    }

    /// Notes that it takes `lines`, of which `height` are in sight.
    pub(super) fn fit(&mut self, lines: usize, height: usize) {
        (self.height, self.last_top) = (height, lines.saturating_sub(height));
        self.scroll(0);
    }

    pub(super) fn scrolls(&self) -> bool {
        self.last_top > 0
    }

    pub(super) fn scroll(&mut self, lines: isize) {
        self.top = self.top.saturating_add_signed(lines).min(self.last_top);
    }
}
