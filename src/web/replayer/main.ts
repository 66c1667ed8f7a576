// The script of the review page and the tournament page: it turns clicks and keys into actions.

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
const { opens, at } = root.dataset;
let replayer = opens ? new Replayer(root, storedGame(opens), Number(at)) : null;

dialog?.addEventListener("close", () => replayer?.pause());

document.addEventListener("click", ({ target }) => {
  const controls = "[data-do], [data-goto], [data-line], [data-replay]";
  const pressed = (target as Element).closest<HTMLElement>(controls);
  if (!pressed) return;
  const { do: action, goto, line, replay } = pressed.dataset;
  if (action) return replayer?.act(action as Action);
  replayer?.pause();
  if (line) return replayer?.branch(pressed);
  if (replay) {
    dialog?.showModal();
    replayer = new Replayer(root, storedGame(replay));
    return;
  }
  replayer?.goto(Number(goto));
  if (!root.contains(pressed)) find(root, ".picture").scrollIntoView({ block: "nearest" });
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
