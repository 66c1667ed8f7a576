//! What only this crate's binaries need. It is no part of the API, and may change at any time.

#[cfg(any(feature = "cli", feature = "tui"))]
pub use crate::adapters::data_folder::locate as data_folder;
#[cfg(feature = "cli")]
pub use crate::adapters::data_folder::practice::PracticeFile;
#[cfg(feature = "tui")]
pub use crate::adapters::tui::full_screen;
#[cfg(feature = "web")]
pub use crate::adapters::web::*;
#[cfg(feature = "cli")]
pub use crate::adapters::website::*;
pub use crate::adapters::{
    analysis::*,
    bot::kill_all_bots,
    gomocup::serve_gomocup,
    io::with_ticks,
    saved::move_list::play_list,
    text::{check_symbols, counted, printable, printable_lines},
    view::{paint::Paint, wording::no_such_game},
};
pub use crate::app::rules;
#[cfg(feature = "train")]
pub use crate::engine::gravity::book::{BOOK_POSITIONS, solve_book};
pub use crate::engine::search::bench;
#[cfg(feature = "train")]
pub use crate::engine::train::{RoundStats, Trainer};

macro_rules! export_adapters {
    ($($name:ident),*) => {
        $(pub mod $name {
            #![allow(missing_docs)]
            pub use crate::adapters::$name::*;
        })*
    };
}

export_adapters!(bot, play, players, puzzles, replay, saved, tournament);
