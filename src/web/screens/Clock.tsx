// A player's clock, and the field that chooses a time control.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Catalogue, View } from "../engine/protocol";
import { elapsed } from "../state/stopwatch";
import { nameOf } from "./words";

const TENTHS_BELOW_MS = 10_000;

/** `1:30:00`, `4:59` or `0:07.3`. It is rounded up, so that zero means that the flag has fallen. */
function face(left: number): string {
  const step = left < TENTHS_BELOW_MS ? 100 : 1000;
  const ms = Math.ceil(left / step) * step;
  const time = new Date(ms).toISOString();
  const hours = Math.floor(ms / 3_600_000);
  if (hours > 0) return `${hours}${time.slice(13, 19)}`;
  return time.slice(14, ms < TENTHS_BELOW_MS ? 21 : 19).replace(/^0/, "");
}

export function Clock({ view, player }: { view: View; player: number }): JSX.Element | null {
  const { clock, actor, canMove } = view;
  if (!clock) return null;
  const isRunning = clock.isRunning && player === actor;
  const left = Math.max(0, (clock.leftMs[player] ?? 0) - (isRunning ? elapsed.value : 0));
  const isLow = left < clock.lowMs;
  return (
    <>
      {/* A screen reader reads a timer when asked. It is told only that time is low, once a turn. */}
      <span role="timer" class={isLow ? "clock low" : "clock"}>
        {face(left)}
      </span>
      <span role="status" class="unseen">
        {isLow && isRunning && canMove && `${nameOf(view, player)}: time is low.`}
      </span>
    </>
  );
}

interface FieldProps {
  clocks: Catalogue["clocks"];
  /** As the flag takes it, or empty for no clock. */
  value: string;
  set(value: string): void;
}

export function ClockSelect(props: FieldProps & { children?: JSX.Element }): JSX.Element {
  const { clocks, value, set, children } = props;
  return (
    <select
      name="clock"
      aria-label="Clock"
      value={value}
      onChange={e => set(e.currentTarget.value)}
    >
      <option value="">No clock</option>
      {clocks.map(({ control, label }) => (
        <option value={control}>{label}</option>
      ))}
      {children}
    </select>
  );
}

const OTHER = "other";

/** The common time controls, and any other that is typed. */
export function ClockFields({ clocks, value, set }: FieldProps): JSX.Element {
  const [isTyped, setTyped] = useState(value !== "" && clocks.every(it => it.control !== value));
  const pick = (picked: string) => {
    setTyped(picked === OTHER);
    if (picked !== OTHER) set(picked);
  };
  return (
    <div class="fields">
      <ClockSelect clocks={clocks} value={isTyped ? OTHER : value} set={pick}>
        <option value={OTHER}>Another clock</option>
      </ClockSelect>
      {isTyped && (
        <input
          name="control"
          aria-label="Time for each player, and the time added for each move, as in 7m+5s"
          placeholder="7m+5s"
          autocapitalize="none"
          autocomplete="off"
          value={value}
          onInput={event => set(event.currentTarget.value)}
        />
      )}
    </div>
  );
}
