// Small pieces that several screens use.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Thumbnail } from "../board/Thumbnail";
import type { Kept, Summary } from "../engine/protocol";
import { openGame } from "../state/navigation";
import { notice, report } from "../state/notices";
import { isFailing } from "../state/storage";
import { headline, lineUp } from "./words";

const ICONS = {
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  first: "M17 6l-6 6 6 6M7 6v12",
  last: "M7 6l6 6-6 6M17 6v12",
  more: "M12 5v.5M12 11.75v.5M12 18.5v.5",
  graph: "M5 20v-7M12 20V4M19 20V9",
  comment: "M4 5h16v11h-9l-4 4v-4H4z",
  promote: "M12 20V5M6 11l6-6 6 6",
  undo: "M8 5L4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  hint: "M9.5 21h5M9.5 17.5c0-3-3.5-3.5-3.5-8.5a6 6 0 0 1 12 0c0 5-3.5 5.5-3.5 8.5z",
  resign: "M6 21V4M6 5c4-3 8 3 13 0v9c-5 3-9-3-13 0",
  again: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  open: "M3 19V5h6l2 3h10v11z",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  games: "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5",
  custom:
    "M4 7h8m4 0h4M4 17h4m4 0h8M16 7a2 2 0 0 0-4 0 2 2 0 0 0 4 0M12 17a2 2 0 0 0-4 0 2 2 0 0 0 4 0",
  close: "M6 6l12 12M18 6L6 18",
  analyse: "M15.5 15.5L21 21M17 10.5a6.5 6.5 0 0 0-13 0 6.5 6.5 0 0 0 13 0",
  plus: "M12 5v14M5 12h14",
};

export type IconName = keyof typeof ICONS;

export const Icon = ({ name }: { name: IconName }): JSX.Element => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={ICONS[name]} />
  </svg>
);

export function IconButton(props: { icon: IconName; label: string; onClick(): void }): JSX.Element {
  const { icon, label, onClick } = props;
  return (
    <button type="button" class="round" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}

export function Switch(props: {
  label: string;
  name: string;
  on: boolean;
  set(on: boolean): void;
}): JSX.Element {
  const { label, name, on, set } = props;
  return (
    <label class="switch">
      <input
        type="checkbox"
        name={name}
        checked={on}
        onChange={e => set(e.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

/** A screen's heading. It takes the focus, so that a screen reader says where one has arrived. */
export function Title({ children }: { children: string }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    document.title = children === "Noughts" ? children : `${children} · Noughts`;
    scrollTo(0, 0);
    heading.current?.focus();
  }, [children]);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {children}
    </h1>
  );
}

export function Bar(props: {
  title: string;
  note?: string;
  /** Where the arrow leads, if not to the first screen. */
  back?: { label: string; run(): void };
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <header class="bar">
      {props.back ? (
        <IconButton icon="back" label={props.back.label} onClick={props.back.run} />
      ) : (
        // biome-ignore lint/a11y/useValidAnchor: the empty fragment is the first screen
        <a class="round" href="#" aria-label="Home" title="Home">
          <Icon name="back" />
        </a>
      )}
      <div>
        <Title>{props.title}</Title>
        {props.note && <p class="faint">{props.note}</p>}
      </div>
      {props.children}
    </header>
  );
}

/** A kept game, as a button that opens it. */
export function GameButton(props: { kept: Kept; game: Summary; children: string }): JSX.Element {
  const { kept, game, children } = props;
  return (
    <button type="button" class="game" onClick={() => openGame(kept.record, kept)}>
      <Thumbnail position={game} />
      <span>
        <b>{children}</b>
        <span>
          {lineUp(game)} · {headline(game)}
        </span>
      </span>
    </button>
  );
}

export const StorageWarning = (): JSX.Element | null =>
  isFailing.value ? (
    <p class="warning" role="alert">
      Storage is full or blocked, so games are not being kept. Download any that you want.
    </p>
  ) : null;

export function Toast(): JSX.Element {
  const shown = notice.value;
  const close = () => {
    notice.value = null;
  };
  return (
    <div class="toasts" role="status">
      {shown && (
        <div class={shown.isError ? "toast error" : "toast"}>
          <p>{shown.text}</p>
          {shown.button && (
            <button
              type="button"
              onClick={() => {
                close();
                shown.button?.run();
              }}
            >
              {shown.button.label}
            </button>
          )}
          <IconButton icon="close" label="Close" onClick={close} />
        </div>
      )}
    </div>
  );
}

/** The latest result of `load`, which runs again when one of `inputs` changes. */
export function useLoaded<T>(load: () => Promise<T>, inputs: unknown[]): T | undefined {
  const [value, setValue] = useState<T>();
  useEffect(() => {
    let isWanted = true;
    load().then(loaded => isWanted && setValue(loaded), report);
    return () => {
      isWanted = false;
    };
  }, inputs);
  return value;
}
