// The row of commands under a board, and their keys.

import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Icon, type IconName } from "./parts";

export interface Command {
  icon: IconName;
  label: string;
  key?: string;
  isOn: boolean;
  run(): void;
}

/** The keys that step, and so repeat while they are held down. */
const REPEATING = /^(Arrow.*|J|K)$/;

/** Has each command's key run it, unless a field, a dialog or the board has a use for that key. */
export function useKeys(commands: Pick<Command, "key" | "isOn" | "run">[]): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const { key, altKey, ctrlKey, metaKey, repeat, target } = event;
      const name = key.length === 1 ? key.toUpperCase() : key;
      const command = commands.find(command => command.key === name);
      const isTaken = event.defaultPrevented || (target as Element).closest?.("textarea, dialog");
      if (!command?.isOn || isTaken || altKey || ctrlKey || metaKey) return;
      event.preventDefault();
      if (!repeat || REPEATING.test(name)) command.run();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}

export function Commands({ commands }: { commands: Command[] }): JSX.Element {
  useKeys(commands);
  return (
    <div class="commands">
      {commands.map(({ icon, label, key, isOn, run }) => (
        // A disabled button would drop the focus each time the turn passes.
        <button
          type="button"
          name={icon}
          aria-disabled={!isOn}
          aria-keyshortcuts={key}
          onClick={() => isOn && run()}
        >
          <Icon name={icon} />
          <span data-key={key}>{label}</span>
        </button>
      ))}
    </div>
  );
}
