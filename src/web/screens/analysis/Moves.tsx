// The tree as a list of moves, and the tools that edit it.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Chip } from "../../board/Piece";
import { moveName } from "../../board/position";
import type { AnalysisView, Entry, Row } from "../../engine/analysis";
import { act, type OpenAnalysis } from "../../state/analysis";
import { Icon, type IconName } from "../parts";
import { Mark } from "./Review";

/** Deeper variations would leave no room for their moves. */
const MOST_INDENTS = 6;

function List({ open: { view, record } }: { open: OpenAnalysis }): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  const hadFocus = list.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    const box = list.current;
    const current = box?.querySelector<HTMLElement>("[aria-current='step']");
    if (!box || !current) return;
    if (hadFocus) current.focus({ preventScroll: true });
    // It is hidden behind another panel at times, and has to scroll when it comes back.
    const observer = new ResizeObserver(() => current.scrollIntoView({ block: "nearest" }));
    observer.observe(box);
    return () => observer.disconnect();
  }, [view.node]);

  // The current move is the list's one tab stop. The arrows reach the others.
  const to = (node: number) => ({
    key: node,
    type: "button" as const,
    tabIndex: node === view.node ? 0 : -1,
    "aria-current": node === view.node ? ("step" as const) : undefined,
    onClick: () => act({ go: node }),
  });
  const remark = (text: string | null) => text && <span class="remark"> {text} </span>;
  const move = ({ node, ply, cell, player, comment }: Entry, { folded }: Row) => {
    const reviewed = view.reviewed[ply - 1] === node ? record.review?.moves[ply - 1] : null;
    return [
      <button {...to(node)}>
        <span class="faint">{ply}</span>
        <Chip layout={view} player={player} />
        {moveName(view, cell)}
        <Mark mark={reviewed?.mistake?.mark} />
        {folded && "…"}
      </button>,
      !folded && remark(node === view.node ? view.comment : comment),
    ];
  };
  return (
    <div class="tree" ref={list}>
      <p>
        <button {...to(0)}>Start</button>
        {remark(view.node === 0 ? view.comment : null)}
      </p>
      {view.rows.map(row => (
        <p
          class={row.indent > 0 ? "variation" : undefined}
          style={{ "--indent": Math.min(row.indent, MOST_INDENTS) }}
        >
          {row.indent > 0 && <span class="unseen">Variation: </span>}
          {row.moves.flatMap(entry => move(entry, row))}
          {row.folded && row.folded.more > 0 && (
            <button {...to(row.folded.after)} key="more" tabIndex={-1} aria-current={false}>
              {row.folded.more} more
            </button>
          )}
        </p>
      ))}
    </div>
  );
}

/** The field keeps its own text while it has the focus, since Rust's answer comes a moment later. */
function CommentField({ view, onDone }: { view: AnalysisView; onDone(): void }): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  const shown = useRef<number>(null);
  useLayoutEffect(() => {
    if (!field.current) return;
    const isTyping = shown.current === view.node && document.activeElement === field.current;
    if (!isTyping) field.current.value = view.comment;
    if (shown.current === null) field.current.focus();
    shown.current = view.node;
  }, [view.node, view.comment]);
  return (
    <textarea
      ref={field}
      aria-label="Comment on this position"
      placeholder="Comment on this position"
      onInput={event => act({ comment: { node: view.node, text: event.currentTarget.value } })}
      onKeyDown={({ key }) => key === "Escape" && onDone()}
    />
  );
}

interface Props {
  open: OpenAnalysis;
  isCommenting: boolean;
  setCommenting(isOn: boolean): void;
}

export function Moves({ open, isCommenting, setCommenting }: Props): JSX.Element {
  const { view } = open;
  const toggle = useRef<HTMLButtonElement>(null);
  const tools: ["promote" | "delete" | "undo", IconName, string, string, boolean][] = [
    ["promote", "promote", "Promote", "Make this the main line", view.canPromote],
    ["delete", "remove", "Delete", "Delete this move and all after it", view.canDelete],
    ["undo", "undo", "Undo", "Undo the last change", view.canUndo],
  ];
  const close = () => {
    setCommenting(false);
    toggle.current?.focus();
  };
  return (
    <section class="panel move-tree" aria-label="Moves">
      <List open={open} />
      {isCommenting && <CommentField view={view} onDone={close} />}
      <div class="tools">
        <button
          type="button"
          name="comment"
          ref={toggle}
          aria-expanded={isCommenting}
          onClick={() => setCommenting(!isCommenting)}
        >
          <Icon name="comment" /> {isCommenting ? "Done" : "Comment"}
        </button>
        {tools.map(([name, icon, label, title, isOn]) => (
          <button
            type="button"
            name={name}
            title={title}
            aria-disabled={!isOn}
            onClick={() => act(name)}
          >
            <Icon name={icon} /> {label}
          </button>
        ))}
      </div>
    </section>
  );
}
