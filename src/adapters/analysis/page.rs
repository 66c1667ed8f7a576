//! A review as an HTML page, on which the game can be stepped through. `page.css` styles it.

use maud::{Markup, html};

use super::commentary::{
    advice, comment, game_summary, mark_symbol, mistake_counts, name_and_symbol, score_label,
    verdict,
};
use crate::adapters::page::{EmbeddedGame, Note, line_button, page, piece, replayer};
use crate::adapters::text::printable;
use crate::adapters::view::wording::{
    display_name, distinct_name, move_name, player_name, result_in_words,
};
use crate::app::review::{Review, ReviewedMove, ScoredLine};
use crate::domain::{Game, Outlook, Player, PlayerId, Rules, SessionState};

/// The id of the page's only embedded game.
const GAME_ID: usize = 0;

/// The review of the game in `state` as a whole page. It opens at the turning point, or at the end
/// of the game if there is none.
pub fn review_page(review: &Review, state: &SessionState) -> String {
    let players = (0..).map(PlayerId::new).zip(state.players());
    let names: Vec<String> = players
        .map(|(id, player)| distinct_name(id, state).unwrap_or_else(|| name_or_symbol(player)))
        .collect();
    let title = format!("{}: {}", game_name(state.game().rules()), names.join(" v "));
    let turning_point = review.turning_point();
    let opens_at = turning_point.map_or(review.moves().len(), |point| point.index + 1);
    let game = annotated_game(review, state);
    let body = html! {
        header {
            p.faint { (game_summary(state)) }
            h1 { (title) }
            p {
                (verdict(review, state)) ". "
                @if turning_point.is_some() { button.link data-goto=(opens_at) { "Show" } }
            }
        }
        (replayer(&game, GAME_ID, opens_at, score_chart(review, state)))
        @if review.is_scored() { (mistake_cards(review, state)) }
        (footer())
        (game.to_html(GAME_ID))
    };
    page(&title, include_str!("page.css"), body)
}

/// The game, with a note on every move.
fn annotated_game<'a>(review: &Review, state: &'a SessionState) -> EmbeddedGame<'a> {
    let mut position = state.game().clone();
    position.rewind(0);
    let mut embedded = EmbeddedGame::new(state);
    for (number, reviewed) in (1..).zip(review.moves()) {
        embedded = embedded.with_note(number, note(reviewed, &mut position, state));
        if position.play(reviewed.cell).is_err() {
            break;
        }
    }
    embedded
}

/// The note on a move. `position` is the game just before that move, and is left as it was.
fn note(reviewed: &ReviewedMove, position: &mut Game, state: &SessionState) -> Note {
    let played = reviewed.played.as_ref();
    let note = Note::new(html! {
        p.remark {
            @if let Some(played) = played {
                span.score.proved[played.is_proved()] { (score_label(reviewed)) } " "
            }
            (comment(reviewed, state).unwrap_or_default())
        }
        @if let (Some(advice), Some(better)) = (advice(reviewed, state), reviewed.advised_line()) {
            p.advice { b { "Better: " } (advice) "." }
            (play_line_button(position, better, 'b', "The better line", state))
        }
        @if let Some(played) = played.filter(|played| played.moves().len() > 1) {
            (play_line_button(position, played, 'l', match played.outlook() {
                Outlook::Win(_) => "How it wins",
                Outlook::Loss(_) => "How it loses",
                Outlook::Draw | Outlook::Estimate(_) => "Likely play",
            }, state))
        }
    });
    match (reviewed.mark, reviewed.advised_line()) {
        (Some(mark), Some(better)) => note.with_mistake(mark_symbol(mark), better.cell()),
        _ => note,
    }
}

/// A button that plays out `line` from `position`, which is left as it was.
fn play_line_button(
    position: &mut Game,
    line: &ScoredLine,
    key: char,
    label: &str,
    state: &SessionState,
) -> Markup {
    let (start, mover) = (position.moves().len(), position.to_move());
    let is_legal = line.moves().iter().all(|&cell| position.play(cell).is_ok());
    let result = conclusion(line, mover, position, state);
    let button = html! { @if is_legal { (line_button(position, start, key, label, &result)) } };
    position.rewind(start);
    button
}

/// What a line of `mover`'s comes to. `end` is the game after its last move.
fn conclusion(line: &ScoredLine, mover: PlayerId, end: &Game, state: &SessionState) -> String {
    let mover = player_name(mover, state);
    match (end.outcome(), line.outlook()) {
        (Some(outcome), _) => result_in_words(outcome, state),
        (None, Outlook::Win(_)) => format!("From here {mover} wins by force"),
        (None, Outlook::Loss(_)) => format!("From here {mover} loses by force"),
        (None, Outlook::Draw) => "From here best play draws".into(),
        (None, Outlook::Estimate(percent)) => format!("{mover} scores an estimated {percent}%"),
    }
}

/// The first player's score after each move, as an SVG line chart.
///
/// In the inner SVG, move `x` is a column 1 unit wide and `y = 100 - score`. That SVG is stretched
/// to fit. The dots of the marked moves are outside it, so that they stay round.
fn score_chart(review: &Review, state: &SessionState) -> Markup {
    let scores = review.first_player_scores();
    let width = scores.len();
    if width == 0 {
        return html! {};
    }
    let points = scores.iter().enumerate().map(|(x, score)| format!("{x}.5,{}", 100 - score));
    let points = points.collect::<Vec<_>>().join(" ");
    let column_centre = |x: usize| format!("{:.3}%", (x as f64 + 0.5) * 100.0 / width as f64);
    html! {
        figure.card.chart {
            div.sides { (piece(PlayerId::FIRST)) (piece(PlayerId::SECOND)) }
            svg role="img" aria-label="Who is ahead after each move" {
                svg viewBox={ "0 0 " (width) " 100" } preserveAspectRatio="none" {
                    polygon.lead points={ "0.5,50 " (points) " " (width - 1) ".5,50" } {}
                    path.even d={ "M0 50H" (width) } {}
                    polyline.course points=(points) {}
                    @for (x, reviewed) in review.moves().iter().enumerate() {
                        rect data-goto=(x + 1) x=(x) y="-6" width="1" height="112" {
                            title { (caption(x, reviewed, state)) ": " (score_label(reviewed)) }
                        }
                    }
                }
                @for (x, reviewed) in review.moves().iter().enumerate() {
                    @if let Some(mark) = reviewed.mark {
                        circle.sign data-mark=(mark_symbol(mark)) r="4.5"
                            cx=(column_centre(x)) cy={ (100 - scores[x]) "%" } {}
                    }
                }
            }
        }
    }
}

/// A card for each player, with a button that goes to each of that player's marked moves.
fn mistake_cards(review: &Review, state: &SessionState) -> Markup {
    let players = (0..).map(PlayerId::new).take(state.players().len());
    html! {
        div.faults {
            @for player in players {
                section.card {
                    h2 { (piece(player)) " " (name_and_symbol(player, state)) }
                    p.faint { (mistake_counts(review, player)) }
                    @for (index, reviewed) in review.moves().iter().enumerate() {
                        @if let Some(mark) = reviewed.mark.filter(|_| reviewed.player == player) {
                            button data-goto=(index + 1) {
                                (caption(index, reviewed, state)) " "
                                span.sign data-mark=(mark_symbol(mark)) { (mark_symbol(mark)) }
                            }
                            @if let Some(advice) = advice(reviewed, state) {
                                p.advice.unscripted { b { "Better: " } (advice) "." }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The move at `index`, with its number: `12. h8`.
fn caption(index: usize, reviewed: &ReviewedMove, state: &SessionState) -> String {
    format!("{}. {}", index + 1, move_name(reviewed.cell, state))
}

fn name_or_symbol(player: &Player) -> String {
    display_name(player).unwrap_or_else(|| printable(player.symbol()))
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

fn footer() -> Markup {
    html! {
        footer.faint {
            p {
                "A score is the mover's, a draw being 50%. A percentage is an estimate, and "
                "win, draw and loss are proved. " span.sign data-mark="??" { "??" } " is a blunder, and "
                span.sign { "?" } " a slip. Reviewed by Noughts."
            }
            p.keys {
                kbd { "←" } " " kbd { "→" } " step, " kbd { "N" } " next mistake, "
                kbd { "P" } " play, " kbd { "#" } " numbers."
            }
        }
    }
}
