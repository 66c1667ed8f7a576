//! What the HTML reports share: the document around their body, and a board that replays games.
//! Each page is a single file that works from disk.
//!
//! All of a user's text reaches a page through `maud`, which escapes it. The scripts only copy and
//! move the resulting nodes. They never parse text as markup.

mod replayer;
mod report_file;
mod still;

use maud::{Markup, PreEscaped, html};

pub(crate) use replayer::{
    EmbeddedGame, Note, line_button, piece, replay_button, replayer, replayer_dialog,
};
pub use report_file::{ReportFile, ReportFileError};

/// The first bytes of every page. [`ReportFile`] recognises an earlier page by them.
const PAGE_SIGNATURE: &str = "<!DOCTYPE html><!-- A page by Noughts -->";

/// Allows inline styles, scripts and images only, so a page makes no network request.
const CONTENT_SECURITY_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

// `.ci/site` builds these two from `src/web/replayer`.
const STYLE: &str = include_str!("replayer.min.css");
const SCRIPT: &str = include_str!("replayer.min.js");

/// A whole HTML document around `body`. `style` is CSS for this page alone. It follows the shared
/// CSS, so it can override that.
pub(crate) fn page(title: &str, style: &'static str, body: Markup) -> String {
    let page = html! {
        (PreEscaped(PAGE_SIGNATURE))
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(CONTENT_SECURITY_POLICY);
                title { (title) }
                link rel="icon" href="data:,";
                style { (PreEscaped(STYLE)) (PreEscaped(style)) }
            }
            body {
                main { (body) }
                script type="module" { (PreEscaped(SCRIPT)) }
            }
        }
    };
    page.into_string() + "\n"
}
