// The ways out of the analysis board, and the legend of its values and keys.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { ask } from "../../engine/analysis";
import { rust } from "../../engine/client";
import { analysis, type OpenAnalysis } from "../../state/analysis";
import { go, openGame } from "../../state/navigation";
import { notify, report } from "../../state/notices";
import { games } from "../../state/storage";
import { download, sendLink } from "../../state/transfer";
import { Icon, IconButton, type IconName } from "../parts";
import { Worth } from "./Lines";

/** What each key does. `Analysis.tsx` binds them. */
const KEYS: [keys: string[], does: string][] = [
  [["←", "→"], "back, forward"],
  [["K", "J"], "the same, on the board too"],
  [["Home", "End"], "the start, the end"],
  [["↑", "↓"], "another line"],
  [["G"], "back to the game"],
  [["B"], "play the best move"],
  [["L"], "engine on or off"],
  [["C"], "comment"],
  [["P"], "promote"],
  [["Delete"], "delete from here"],
  [["U"], "undo a change"],
  [["R", "M"], "review, next mistake"],
];

export async function saveSgf(): Promise<void> {
  const title = analysis.value?.game.title ?? "";
  await ask(rust, "sgf", {}).then(({ text, notices }) => {
    download(`${title} analysis`, text, "sgf");
    if (notices.length > 0) notify({ text: notices.join(" ") });
  }, report);
}

/** Opens the kept game. If that has been deleted, it opens the analysis's copy of it. */
export async function returnToGame(): Promise<void> {
  const record = analysis.value?.record;
  if (!record?.of) return;
  const kept = await games.get(record.of);
  await openGame(kept?.record ?? record.game, kept);
}

async function setUpFrom({ view }: OpenAnalysis): Promise<void> {
  const { link } = await ask(rust, "setUp", { position: view.position });
  if (!link) throw new Error("This position has too many pieces to set up by hand.");
  go(`setup&${link}`);
}

export function Menu({ open }: { open: OpenAnalysis }): JSX.Element {
  const { view, record, game } = open;
  const dialog = useRef<HTMLDialogElement>(null);
  const link = view.link && `analysis&at=${view.moves}&${view.link}`;
  const items: [string, IconName, string, (() => unknown) | false][] = [
    ["return", "back", "Return to the game", record.of !== null && returnToGame],
    ["play", "forward", "Play on from here", !view.outcome && (() => openGame(view.position))],
    ["setup", "custom", "Set up from this position", () => setUpFrom(open).catch(report)],
    ["share", "share", "Share this position", () => sendLink({ link, title: game.title })],
    ["open", "open", "Open something else", () => go("open")],
  ];
  return (
    <>
      <IconButton icon="more" label="More" onClick={() => dialog.current?.showModal()} />
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes a dialog by itself */}
      <dialog class="card" ref={dialog} aria-label="More" onClick={() => dialog.current?.close()}>
        {items.map(
          ([name, icon, label, run]) =>
            run && (
              <button type="button" name={name} onClick={run}>
                <Icon name={icon} /> {label}
              </button>
            ),
        )}
        <dl>
          <dt>
            <Worth value={{ kind: "win", label: "W3", score: 100 }} />
            <Worth value={{ kind: "draw", label: "=", score: 50 }} />
            <Worth value={{ kind: "loss", label: "L3", score: 0 }} />
          </dt>
          <dd>proved: the move wins in 3, draws, or loses in 3</dd>
          <dt>
            <Worth value={{ kind: "estimate", label: "62%", score: 62 }} />
          </dt>
          <dd>an estimate of the mover's score</dd>
        </dl>
        <dl class="keys">
          {KEYS.map(([keys, does]) => (
            <>
              <dt>
                {keys.map(key => (
                  <kbd>{key}</kbd>
                ))}
              </dt>
              <dd>{does}</dd>
            </>
          ))}
        </dl>
        <button type="button" name="close">
          <Icon name="close" /> Close
        </button>
      </dialog>
    </>
  );
}
