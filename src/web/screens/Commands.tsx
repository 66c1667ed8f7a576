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

/** Has each command's key run it. */
export function useKeys(commands: Pick<Command, "key" | "isOn" | "run">[]): void {
  useLayoutEffect(() => {
    const onKey = ({ key, altKey, ctrlKey, metaKey }: KeyboardEvent) => {
      const command = commands.find(command => command.key === key.toUpperCase());
      if (command?.isOn && !altKey && !ctrlKey && !metaKey) command.run();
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
