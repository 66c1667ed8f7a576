// Any board, line and players. The form makes a link, and Rust says whether that is a game.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Thumbnail } from "../board/Thumbnail";
import { rust } from "../engine/client";
import type { Catalogue, Opponent, RuleFields } from "../engine/protocol";
import { type CustomGame, choices, choose, customLink, type Seat } from "../state/choices";
import { startGame } from "../state/navigation";
import { messageOf } from "../state/notices";
import { ClockFields } from "./Clock";
import { Bar, Icon, IconButton, Switch, useLoaded } from "./parts";

const SYMBOLS = ["X", "O", "△", "□", "◇", "+"];
const THINKING_TIMES = ["1s", "3s", "10s", "30s"];

const change = (fields: Partial<CustomGame>) =>
  choose({ custom: { ...choices.value.custom, ...fields } });

function Count(props: { label: string; value: string; disabled?: boolean; set(to: string): void }) {
  const { label, value, disabled, set } = props;
  return (
    <label class="field">
      {label}
      <input
        type="number"
        inputMode="numeric"
        name={label}
        min={1}
        max={100}
        value={disabled ? "" : value}
        placeholder={disabled ? "∞" : ""}
        disabled={disabled}
        onInput={event => set(event.currentTarget.value)}
      />
    </label>
  );
}

function Rules({ presets }: Pick<Catalogue, "presets">): JSX.Element {
  const { rules } = choices.value.custom;
  const set = (fields: Partial<RuleFields>) => change({ rules: { ...rules, ...fields } });
  const isUnbounded = rules.board === "infinite";
  const [rows = "", cols = ""] = rules.board.split("x");
  const flag = (name: "gravity" | "exact" | "renju", label: string) => (
    <Switch name={name} label={label} on={rules[name]} set={on => set({ [name]: on })} />
  );
  return (
    <section class="card">
      <h2>Board</h2>
      <div class="pills">
        {presets.map(preset => (
          <button
            type="button"
            aria-pressed={JSON.stringify(preset.rules) === JSON.stringify(rules)}
            onClick={() => change({ rules: preset.rules })}
          >
            {preset.sample.title}
          </button>
        ))}
      </div>
      <div class="fields">
        <Count
          label="Rows"
          value={rows}
          disabled={isUnbounded}
          set={to => set({ board: `${to}x${cols}` })}
        />
        <Count
          label="Columns"
          value={cols}
          disabled={isUnbounded}
          set={to => set({ board: `${rows}x${to}` })}
        />
        <Count label="In a row" value={`${rules.win || ""}`} set={to => set({ win: Number(to) })} />
      </div>
      <Switch
        name="unbounded"
        label="No edges: the board goes on for ever"
        on={isUnbounded}
        set={on => set({ board: on ? "infinite" : "15x15" })}
      />
      {flag("gravity", "Pieces fall down their column")}
      {flag("exact", "A longer line does not win")}
      {flag("renju", "Renju: Black has forbidden moves")}
    </section>
  );
}

function SeatRow({ index, seat, opponents }: { index: number; seat: Seat; opponents: Opponent[] }) {
  const { seats } = choices.value.custom;
  const set = (field: keyof Seat) => (event: { currentTarget: { value: string } }) =>
    change({ seats: seats.with(index, { ...seat, [field]: event.currentTarget.value }) });
  const who = `player ${index + 1}`;
  const isHuman = seat.kind === "human";
  return (
    <li>
      <input
        class="symbol"
        aria-label={`Symbol of ${who}`}
        value={seat.symbol}
        onInput={set("symbol")}
      />
      <input
        aria-label={`Name of ${who}`}
        placeholder={isHuman ? "Name" : "Computer"}
        maxLength={30}
        value={isHuman ? seat.name : ""}
        disabled={!isHuman}
        onInput={set("name")}
      />
      <select aria-label={`Who is ${who}`} value={seat.kind} onChange={set("kind")}>
        <option value="human">Person</option>
        {opponents.map(({ kind, label }) => (
          <option value={kind}>{label}</option>
        ))}
      </select>
      {seats.length > 2 && (
        <IconButton
          icon="close"
          label={`Remove ${who}`}
          onClick={() => change({ seats: seats.toSpliced(index, 1), first: "0" })}
        />
      )}
    </li>
  );
}

function Players({ opponents }: Pick<Catalogue, "opponents">): JSX.Element {
  const { seats, first, think, byLink, clock } = choices.value.custom;
  const symbol = SYMBOLS.find(symbol => seats.every(seat => seat.symbol !== symbol)) ?? "";
  const add = () => change({ seats: [...seats, { symbol, name: "", kind: "human" }] });
  return (
    <section class="card">
      <h2>Players</h2>
      <ol class="seats">
        {seats.map((seat, index) => (
          <SeatRow index={index} seat={seat} opponents={opponents} />
        ))}
      </ol>
      {seats.length < SYMBOLS.length && (
        <button type="button" name="add" onClick={add}>
          <Icon name="plus" /> Add a player
        </button>
      )}
      <p class="faint">A symbol can be any letter or emoji.</p>
      <div class="fields">
        <label class="field">
          Who starts
          <select
            name="first"
            value={first}
            onChange={e => change({ first: e.currentTarget.value })}
          >
            {seats.map(({ symbol, name, kind }, index) => (
              <option value={index}>{(kind === "human" && name) || symbol}</option>
            ))}
            <option value="alternate">Take turns</option>
          </select>
        </label>
        {!clock && seats.some(({ kind }) => kind === "expert") && (
          <label class="field">
            Expert's time a move
            <select value={think} onChange={e => change({ think: e.currentTarget.value })}>
              {THINKING_TIMES.map(time => (
                <option value={time}>{time}</option>
              ))}
            </select>
          </label>
        )}
      </div>
      {seats.filter(({ kind }) => kind === "human").length > 1 && (
        <Switch
          name="link"
          label="Send a link after each move"
          on={byLink}
          set={byLink => change({ byLink })}
        />
      )}
    </section>
  );
}

function Club(props: Pick<Catalogue, "clocks"> & { takesOpeningRule: boolean }): JSX.Element {
  const { clock = "", openingRule } = choices.value.custom;
  return (
    <section class="card">
      <h2>Club play</h2>
      <ClockFields clocks={props.clocks} value={clock} set={clock => change({ clock })} />
      {props.takesOpeningRule && (
        <Switch
          name="swap2"
          label="Swap2: one places three stones, and the other chooses a colour"
          on={!!openingRule}
          set={on => change({ openingRule: on ? "swap2" : "" })}
        />
      )}
    </section>
  );
}

export function Custom({ catalogue }: { catalogue: Catalogue }): JSX.Element {
  const { custom } = choices.value;
  const link = customLink(custom, false);
  const preview = useLoaded(() => rust.call("preview", { link }).catch(messageOf), [link]);
  const game = typeof preview === "object" ? preview : null;
  // A half-typed field leaves the opening rule's switch where it is.
  const takesOpeningRule = useRef(false);
  if (game) takesOpeningRule.current = game.takesOpeningRule;
  return (
    <main class="custom">
      <Bar title="Custom game" />
      <div class="columns">
        <Rules presets={catalogue.presets} />
        <Players opponents={catalogue.opponents} />
        <Club clocks={catalogue.clocks} takesOpeningRule={takesOpeningRule.current} />
      </div>
      <footer class="card">
        {game && <Thumbnail position={game} />}
        <p class={game ? "" : "refusal"} role="status">
          {game ? game.rules : preview}
        </p>
        <button
          type="button"
          class="primary"
          disabled={!game}
          onClick={() => startGame(customLink(custom, takesOpeningRule.current))}
        >
          Start
        </button>
      </footer>
    </main>
  );
}
