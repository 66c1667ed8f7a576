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

    for (game, board, moves, nodes) in [
        ("gomoku", "15", "h8i9j7", 1_000_000),
        ("renju", "15", "h8i9j8", 1_000_000),
        // On 6x7 the opening book would answer.
        ("connect4", "7x8", "445", 10_000_000),
    ] {
        // Other work on the machine only ever adds time, so each side's fastest run counts.
        let (mut native, mut browser) = (f64::MAX, f64::MAX);
        for _ in 0..RUNS {
            let flags =
                format!("--game {game} --board {board} --moves {moves} --nodes {nodes} --seed 1");
            let started = Instant::now();
            app.noughts(&format!("{flags} --ai expert"));
            native = native.min(started.elapsed().as_secs_f64() * 1000.0);
            let position = format!("game={game}&board={board}&moves={moves}");
            app.open(&format!("{position}&ai=expert&nodes={nodes}&seed=1"));
            browser = browser.min(noted(&app, "thought"));
        }
        let percent = 100.0 * native / browser;
        println!("{game}: {native:.0} ms native, {browser:.0} ms in the browser, {percent:.0}%");
    }
}

/// A RenLib file of 200,000 leaves and 1.1 million moves. The moves of ply N are in row N.
fn large_tree() -> Vec<u8> {
    const BRANCHES: [u8; 10] = [10, 10, 10, 10, 10, 2, 1, 1, 1, 1];
    fn add(bytes: &mut Vec<u8>, ply: u8) {
        let Some(&count) = BRANCHES.get(usize::from(ply)) else { return };
        for col in 1..=count {
            let (has_sibling, is_leaf) = (col < count, usize::from(ply) + 1 == BRANCHES.len());
            bytes.extend([ply << 4 | col, u8::from(has_sibling) << 7 | u8::from(is_leaf) << 6]);
            add(bytes, ply + 1);
        }
    }
    let mut bytes = [&b"\xffRenLib\xff\x03\x04"[..], &[0xff; 10]].concat();
    add(&mut bytes, 0);
    bytes
}

#[test]
#[ignore = "a benchmark"]
fn print_for_a_large_tree() {
    const STEPS: &str = "return (async () => {
        const times = [];
        const keys = ['Left', 'Left', 'Left', 'Left', 'Left', 'Left', 'Down', 'Right', 'Down', 'Right'];
        for (const key of [...keys, ...Array(40).fill(['Left', 'Right']).flat()]) {
            await new Promise(done => setTimeout(done, 100));
            const started = performance.now();
            await new Promise(done => {
                new MutationObserver((_, observer) => {
                    observer.disconnect();
                    requestAnimationFrame(() => setTimeout(done));
                }).observe(document.querySelector('.tree'), {attributeFilter: ['aria-current'], childList: true, subtree: true});
                dispatchEvent(new KeyboardEvent('keydown', {key: `Arrow${key}`}));
            });
            times.push(Math.round(performance.now() - started));
        }
        times.sort((a, b) => a - b);
        return `median ${times[times.length >> 1]} ms, slowest ${times.at(-1)} ms`;
    })()";
    let open = || {
        let (app, name) = (probed(), "large.lib");
        std::fs::write(app.folder().join(name), large_tree()).unwrap();
        app.open("open");
        std::thread::sleep(Duration::from_secs(2));
        app.run("addEventListener('change', () => window.chosenAt = performance.now(), true)", "");
        app.type_into("[type=file]", app.folder().join(name).to_str().unwrap());
        (noted(&app, "playableAt") - noted(&app, "chosenAt"), app)
    };
    println!("from choosing a tree of 200,000 leaves to its board: {:.0} ms", median(|| open().0));
    let app = open().1;
    println!("a step in it, with the engine on: {}", app.run(STEPS, "").as_str().unwrap());
    app.go("refresh");
    println!("from a reload to its board: {:.0} ms", noted(&app, "playableAt"));
}
