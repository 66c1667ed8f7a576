use crate::domain::{Cell, DIRECTIONS};

/// An unbroken, straight run of one player's marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub(in crate::domain) start: Cell,
    pub(in crate::domain) step: (i32, i32),
    pub(in crate::domain) length: i32,
}

impl Line {
    /// The winning line through `cell`, if that and the cells which `owns` accepts make one.
    #[inline]
    pub(super) fn through(
        cell: Cell,
        needed: i32,
        exact: bool,
        owns: impl Fn(Cell) -> bool,
    ) -> Option<Self> {
        for step in DIRECTIONS {
            let at = |n: i32| Cell::new(cell.row + n * step.0, cell.col + n * step.1);
            // Under the exact rule a run can be any length, so the walk stops once it is too long.
            let (mut behind, mut ahead) = (0, 0);
            while behind < needed && owns(at(-behind - 1)) {
                behind += 1;
            }
            while ahead < needed && owns(at(ahead + 1)) {
                ahead += 1;
            }
            let length = behind + 1 + ahead;
            if length == needed || (length > needed && !exact) {
                return Some(Self { start: at(-behind), step, length });
            }
        }
        None
    }

    /// The cells, from one end to the other.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.length).map(move |n| self.start.offset(n * self.step.0, n * self.step.1))
    }

    /// Whether the cell is one of them.
    pub fn contains(self, cell: Cell) -> bool {
        self.cells().any(|own| own == cell)
    }
}
