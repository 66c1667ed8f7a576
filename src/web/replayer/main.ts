// The script of the review page and the tournament page: it turns clicks and keys into actions.

import { walkByArrows } from "./grid";
import { type Action, Replayer } from "./replayer";
import { find, storedGame } from "./stored";

const KEYS: Record<string, Action> = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  Home: "first",
  End: "last",
  p: "play",
  n: "nextFault",
  "#": "numbers",
  Escape: "leave",
};

const root = find(document, ".replayer");
const dialog = root.closest("dialog");
let replayer: Replayer | undefined;
/** Whether the last click went to a move, which may have moved what is under the pointer. */
let hasJumped = false;

/** The address holds the game and the move, as in `#replay=7&move=12`, so a reload keeps them. */
function remember(id: string, move: number): void {
  try {
    history.replaceState(history.state, "", `#${dialog ? `replay=${id}&` : ""}move=${move}`);
  } catch {
    // Safari refuses an address that changes as fast as a held key, and a preview refuses any.
  }
}

function show(id: string, move = Infinity): void {
  replayer?.pause();
  const game = storedGame(id);
  if (dialog) {
    find(dialog, "h2").textContent = game.title;
    if (!dialog.open) dialog.showModal();
  }
  replayer = new Replayer(root, game, move, number => remember(id, number));
}

function followAddress(): void {
  const keys = new URLSearchParams(location.hash.slice(1));
  const id = root.dataset.opens ?? keys.get("replay");
  const move = keys.get("move")?.match(/^\d+$/)?.[0] ?? root.dataset.at;
  if (id && document.getElementById(`game-${id}`)) show(id, Number(move ?? Infinity));
  else dialog?.close();
}

/** Brings the board and its comment into view. On a phone they are far above the list. */
function revealBoard(): void {
  for (const part of [".now", ".picture"]) find(root, part).scrollIntoView({ block: "nearest" });
}

followAddress();
if (!dialog) revealBoard();
addEventListener("popstate", followAddress);
for (const table of document.querySelectorAll<HTMLTableElement>("[role=grid]")) walkByArrows(table);

// An open replay is one step of the history, so Back closes it, and closing it goes back.
dialog?.addEventListener("close", () => {
  if (dialog.open) return;
  replayer?.pause();
  if (history.state?.isReplay) history.back();
  else if (location.hash.startsWith("#replay=")) history.replaceState(null, "", "#");
});

document.addEventListener("click", ({ target, detail }) => {
  if (hasJumped && detail > 1) return;
  const controls = "[data-do], [data-goto], [data-line], [data-replay]";
  const pressed = (target as Element).closest<HTMLElement>(controls);
  const { do: action, goto, line, replay } = pressed?.dataset ?? {};
  hasJumped = !!goto;
  if (!pressed) return;
  if (action) return replayer?.act(action as Action);
  if (replay) {
    history.pushState({ isReplay: true }, "");
    return show(replay);
  }
  replayer?.pause();
  if (line) replayer?.branch(pressed);
  else replayer?.goto(Number(goto));
  revealBoard();
});

document.addEventListener("keydown", event => {
  if (dialog?.open === false || event.altKey || event.ctrlKey || event.metaKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const buttons = [...root.querySelectorAll<HTMLElement>(".now [data-key]")];
  const button = buttons.find(({ dataset }) => dataset.key === key);
  // Outside a line, Escape is the dialog's.
  const action = key === "Escape" && !replayer?.line ? undefined : KEYS[key];
  if (button) button.click();
  else if (action) replayer?.act(action);
  else return;
  event.preventDefault();
});
