//! A review as a page.

use maud::{Markup, html};

use crate::adapters::page::{EmbeddedGame, Note, line_button, page, piece, replayer};
use crate::adapters::text::printable;
use crate::adapters::view::wording::{display_name, move_name};
use crate::app::review::{Review, ReviewedMove, line::ScoredLine};
use crate::domain::{Game, Outlook, Player, PlayerId, Rules};

/// The one game in the page.
const GAME: usize = 0;

impl Review<'_> {
    /// A page that opens on the turning point.
    pub fn page(&self) -> String {
        let names: Vec<String> = self.state.players().iter().map(name).collect();
        let title = format!("{}: {}", game_name(self.state.game().rules()), names.join(" v "));
        let opens_at = self.turn.map_or(self.moves.len(), |turn| turn.index + 1);
        let body = html! {
            header {
                p.faint { (self.subject()) }
                h1 { (title) }
                p {
                    (self.verdict()) ". "
                    @if self.turn.is_some() { button.link data-goto=(opens_at) { "Show" } }
                }
            }
            (replayer(GAME, opens_at, self.chart()))
            @if self.is_scored() { (self.faults()) }
            (footer())
            (self.replay().to_html(GAME))
        };
        page(&title, include_str!("page.css"), body)
    }

    fn players(&self) -> impl Iterator<Item = PlayerId> {
        (0..).map(PlayerId::new).take(self.state.players().len())
    }

    fn replay(&self) -> EmbeddedGame<'_> {
        let mut game = self.state.game().clone();
        game.rewind(0);
        let mut replay = EmbeddedGame::new(self.state);
        for (number, moved) in (1..).zip(&self.moves) {
            replay = replay.with_note(number, self.note(moved, &mut game));
            if game.play(moved.cell).is_err() {
                break;
            }
        }
        replay
    }

    /// The note on a move, which is about to be made in `game`.
    fn note(&self, moved: &ReviewedMove, game: &mut Game) -> Note {
        let played = moved.appraisal.played.as_ref();
        let note = Note::new(html! {
            p.remark {
                @if let Some(played) = played {
                    span.score.proved[played.is_proved()] { (moved.score()) } " "
                }
                (self.comment(moved).unwrap_or_default())
            }
            @if let Some((advice, better)) = self.advice(moved).zip(moved.remedy()) {
                p.advice { b { "Better: " } (advice) "." }
                (button(game, better, 'b', "The better line"))
            }
            @if let Some(played) = played.filter(|played| played.moves().len() > 1) {
                (button(game, played, 'l', match played.outlook {
                    Outlook::Win(_) => "How it wins",
                    Outlook::Loss(_) => "How it loses",
                    Outlook::Draw | Outlook::Estimate(_) => "Likely play",
                }))
            }
        });
        match moved.mark.zip(moved.remedy()) {
            Some((mark, better)) => note.with_fault(mark.sign(), better.cell()),
            None => note,
        }
    }

    /// The course of the game. Each move is a column one unit wide, and 100 high.
    fn chart(&self) -> Markup {
        let course = self.course();
        let points = course.iter().enumerate().map(|(x, score)| format!("{x}.5,{}", 100 - score));
        let points = points.collect::<Vec<_>>().join(" ");
        let moves = course.len();
        let percent = |index: usize| format!("{:.3}%", (index as f64 + 0.5) * 100.0 / moves as f64);
        html! {
            @if moves > 0 {
                figure.card.chart {
                    div.sides { (piece(PlayerId::FIRST)) (piece(PlayerId::SECOND)) }
                    svg role="img" aria-label="Who is ahead after each move" {
                        svg viewBox={ "0 0 " (moves) " 100" } preserveAspectRatio="none" {
                            polygon.lead points={ "0.5,50 " (points) " " (moves - 1) ".5,50" } {}
                            path.even d={ "M0 50H" (moves) } {}
                            polyline.course points=(points) {}
                            @for (x, moved) in self.moves.iter().enumerate() {
                                rect data-goto=(x + 1) x=(x) y="-6" width="1" height="112" {
                                    title { (self.caption(x)) ": " (moved.score()) }
                                }
                            }
                        }
                        @for (x, moved) in self.moves.iter().enumerate() {
                            @if let Some(mark) = moved.mark {
                                circle.sign data-mark=(mark.sign()) r="4.5"
                                    cx=(percent(x)) cy={ (100 - course[x]) "%" } {}
                            }
                        }
                    }
                }
            }
        }
    }

    /// Each player's marked moves, as buttons that lead to them.
    fn faults(&self) -> Markup {
        html! {
            div.faults {
                @for player in self.players() {
                    section.card {
                        h2 { (piece(player)) " " (self.who(player)) }
                        p.faint { (self.tally(player)) }
                        @for (index, moved) in self.moves.iter().enumerate() {
                            @if let Some(mark) = moved.mark.filter(|_| moved.player == player) {
                                button data-goto=(index + 1) {
                                    (self.caption(index)) " "
                                    span.sign data-mark=(mark.sign()) { (mark.sign()) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }

    /// `12. h8`.
    fn caption(&self, index: usize) -> String {
        format!("{}. {}", index + 1, move_name(self.moves[index].cell, self.state))
    }
}

fn game_name(rules: Rules) -> String {
    match rules.win_length() {
        _ if rules == Rules::default() => "Tic-tac-toe".into(),
        _ if rules.is_renju() => "Renju".into(),
        4 => "Four in a row".into(),
        5 => "Five in a row".into(),
        length => format!("{length} in a row"),
    }
}

fn name(player: &Player) -> String {
    display_name(player).unwrap_or_else(|| printable(player.symbol()))
}

/// A button that plays out a line from the position in `game`, which is left as it was.
fn button(game: &mut Game, line: &ScoredLine, key: char, label: &str) -> Markup {
    let from = game.moves().len();
    let played = line.moves().iter().try_for_each(|&cell| game.play(cell));
    let button = html! { @if played.is_ok() { (line_button(game, from, key, label)) } };
    game.rewind(from);
    button
}

fn footer() -> Markup {
    html! {
        footer.faint {
            p {
                "A score is the mover's, a draw being 50%. A percentage is an estimate, and "
                "win, draw and loss are proved. " span.sign data-mark="??" { "??" } " is a blunder, and "
                span.sign { "?" } " a slip. Reviewed by Noughts."
            }
            p.keys {
                kbd { "←" } " " kbd { "→" } " step, " kbd { "N" } " next fault, "
                kbd { "P" } " play, " kbd { "#" } " numbers."
            }
        }
    }
}
