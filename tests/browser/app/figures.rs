//! The benchmark behind the browser's figures in `docs/performance.md`. It prints, and judges
//! nothing: `cargo test --release --test browser figures -- --ignored --nocapture`.

use std::time::{Duration, Instant};

use serde_json::json;

use super::{App, MY_TURN};
use crate::driver::Engine;

const RUNS: usize = 5;

/// Notes when a board is first drawn, how long each think takes, and the page's longest task.
const PROBES: &str = "
    new MutationObserver((_, observer) => {
        if (!document.querySelector('[role=gridcell]')) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => window.playableAt = performance.now()));
    }).observe(document, {childList: true, subtree: true});
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
        const asked = performance.now();
        const note = () => window.thought = performance.now() - asked;
        if (message.call?.startsWith('{\"think')) this.addEventListener('message', note, {once: true});
        post.call(this, message);
    };
    window.longTasks = [];
    new PerformanceObserver(list => longTasks.push(...list.getEntries().map(it => it.duration)))
        .observe({type: 'longtask'});";

fn median(mut measure: impl FnMut() -> f64) -> f64 {
    let mut values: Vec<_> = (0..RUNS).map(|_| measure()).collect();
    values.sort_by(f64::total_cmp);
    values[RUNS / 2]
}

fn probed() -> App {
    let app = App::on_disk(Engine::Chromium);
    app.preload(PROBES);
    app
}

/// Waits inside the page, since polling it from outside would take a core.
fn noted(app: &App, name: &str) -> f64 {
    let script = "return new Promise(done => setInterval(() => window[arguments[0]] && done(window[arguments[0]]), 200))";
    app.run(script, name).as_f64().unwrap()
}

#[test]
#[ignore = "a benchmark"]
fn print() {
    for rate in [1, 4] {
        let ms = median(|| {
            let app = probed();
            // A browser that has just started is busy with itself.
            std::thread::sleep(Duration::from_secs(2));
            app.devtools("Emulation.setCPUThrottlingRate", json!({"rate": rate}));
            app.visit(&format!("{}#game=gomoku", app.url));
            noted(&app, "playableAt")
        });
        println!("from disk to a playable board, CPU slowed {rate} times: {ms:.0} ms");
    }

    let app = probed();
    app.open("game=gomoku&ai=expert&think=3s&moves=h8i9");
    app.run("longTasks.length = 0", "");
    for cell in ["j7", "a1", "o1"] {
        app.play(cell);
        std::thread::sleep(Duration::from_secs(3));
    }
    app.wait_for(&format!("{MY_TURN}, .status.over"));
    println!("tasks over 50 ms while expert thinks: {}", app.run("return longTasks", ""));

    app.devtools("Performance.enable", json!({}));
    let busy = || {
        std::thread::sleep(Duration::from_secs(5));
        let metrics = app.devtools("Performance.getMetrics", json!({}));
        let tasks =
            metrics["metrics"].as_array().unwrap().iter().find(|it| it["name"] == "TaskDuration");
        tasks.unwrap()["value"].as_f64().unwrap() * 1000.0
    };
    let before = busy();
    println!("the page's tasks in 5 idle seconds: {:.1} ms", busy() - before);

    for (game, moves) in [("gomoku", "h8i9j7"), ("renju", "h8i9j8"), ("connect4", "445")] {
        let nodes = if game == "connect4" { 10_000_000 } else { 1_000_000 };
        // Other work on the machine only ever adds time, so each side's fastest run counts.
        let (mut native, mut browser) = (f64::MAX, f64::MAX);
        for _ in 0..RUNS {
            let flags = format!("--game {game} --moves {moves} --nodes {nodes} --seed 1");
            let started = Instant::now();
            app.noughts(&format!("{flags} --ai expert"));
            native = native.min(started.elapsed().as_secs_f64() * 1000.0);
            app.open(&format!("game={game}&ai=expert&moves={moves}&nodes={nodes}&seed=1"));
            browser = browser.min(noted(&app, "thought"));
        }
        let percent = 100.0 * native / browser;
        println!("{game}: {native:.0} ms native, {browser:.0} ms in the browser, {percent:.0}%");
    }
}
