//! The orders that were given while the session was busy. None is dropped for want of room.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::request::QueuedInput;

/// How long a quit waits for an AI, or for the order before it, until it interrupts.
const PATIENCE: Duration = Duration::from_millis(200);

/// How long it waits if that would lose other orders, and it is no AI that holds them up.
const LONG_PATIENCE: Duration = Duration::from_secs(3);

pub(super) struct InputQueue {
    orders: VecDeque<QueuedInput>,
    quits: usize,
    changed: Instant,
}

impl InputQueue {
    pub(super) fn new() -> Self {
        Self { orders: VecDeque::new(), quits: 0, changed: Instant::now() }
    }

    pub(super) fn push(&mut self, order: QueuedInput) {
        match order {
            QueuedInput::Quit => self.quits += 1,
            // They were meant for the game that is being left.
            QueuedInput::Choice(_) => {
                self.orders.retain(|order| !matches!(order, QueuedInput::Play(_)))
            }
            _ => {}
        }
        self.orders.push_back(order);
        self.changed = Instant::now();
    }

    pub(super) fn pop(&mut self) -> Option<QueuedInput> {
        let order = self.orders.pop_front()?;
        self.quits -= usize::from(order == QueuedInput::Quit);
        self.changed = Instant::now();
        Some(order)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.orders.is_empty()
    }

    /// Whether it holds a choice from the menu, after which no key is taken until it has been made.
    pub(super) fn has_choice(&self) -> bool {
        matches!(self.orders.back(), Some(QueuedInput::Choice(_)))
    }

    /// When to stop waiting for the session to take a quit, if there is one.
    pub(super) fn quit_deadline(&self, ai_thinks: bool) -> Option<Instant> {
        let is_next = self.orders.front() == Some(&QueuedInput::Quit);
        let patience = if is_next || ai_thinks { PATIENCE } else { LONG_PATIENCE };
        (self.quits > 0).then(|| self.changed + patience)
    }
}
