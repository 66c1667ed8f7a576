// The buttons with which a player answers the opening rule.

import type { JSX } from "preact";
import { Chip } from "../board/Piece";
import type { Choice, View } from "../engine/protocol";
import { act } from "../state/game";
import { useKeys } from "./Commands";

/** `side` is the place of the colour that the choice takes. */
const BUTTONS: Record<Choice, { label: string; key: string; side?: number }> = {
  black: { label: "Black", key: "B", side: 0 },
  white: { label: "White", key: "W", side: 1 },
  more: { label: "Add two", key: "A" },
};

/** The pressed button is about to go, so a keyboard's focus returns to the board. */
function choose(choice: Choice): void {
  if (!matchMedia("(pointer: coarse)").matches) {
    document.querySelector<HTMLElement>(".stage [tabindex='0']")?.focus({ preventScroll: true });
  }
  void act({ choose: choice });
}

export function ChoiceButtons({ view }: { view: View }): JSX.Element {
  const choices = (view.canMove && view.opening?.choices) || [];
  useKeys(choices.map(it => ({ key: BUTTONS[it].key, isOn: true, run: () => choose(it) })));
  return (
    <>
      {choices.map(choice => {
        const { label, key, side } = BUTTONS[choice];
        return (
          <button
            type="button"
            class={view.hint?.choice === choice ? "choice hinted" : "choice"}
            name={choice}
            aria-label={side === undefined ? `${label} stones` : `Take ${label}`}
            aria-keyshortcuts={key}
            onClick={() => choose(choice)}
          >
            {side !== undefined && <Chip layout={view} player={side} />}
            <span data-key={key}>{label}</span>
          </button>
        );
      })}
    </>
  );
}
