// The ways onto the analysis board: an empty board, a set-up, a file, pasted text, or earlier work.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Catalogue } from "../../engine/protocol";
import { choices, rulesLink } from "../../state/choices";
import { go } from "../../state/navigation";
import { messageOf } from "../../state/notices";
import { openFile, openText } from "../../state/transfer";
import { Bar, Icon, StorageWarning } from "../parts";
import { KeptAnalyses } from "./Kept";

export function Open({ catalogue }: { catalogue: Catalogue }): JSX.Element {
  const custom = choices.value.custom.rules;
  const games = [
    ...catalogue.presets.map(({ name, sample }) => [`game=${name}`, sample.title]),
    ["game=gomoku&exact", "Gomoku, exactly five"],
    [rulesLink(custom), `Custom: ${custom.board}, ${custom.win} in a row`],
  ].map(([link, title]) => <option value={link}>{title}</option>);
  const [board, setBoard] = useState("game=gomoku");
  const [trouble, setTrouble] = useState<string>();
  const [changes, setChanges] = useState(0);
  const form = useRef<HTMLFormElement>(null);
  const picker = useRef<HTMLInputElement>(null);

  function open(file?: File) {
    const fields = new FormData(form.current ?? undefined);
    const number = Number(fields.get("number"));
    const rules = `${fields.get("rules")}` || undefined;
    const how = { rules, index: number >= 1 ? Math.floor(number) - 1 : undefined, analyse: true };
    setTrouble(undefined);
    (file ? openFile(file, how) : openText(`${fields.get("text")}`, how)).then(
      () => setChanges(changes + 1),
      error => setTrouble(messageOf(error)),
    );
  }
  return (
    <main
      class="open"
      onDragOver={event => event.dataTransfer?.types.includes("Files") && event.preventDefault()}
      onDrop={event => {
        const file = event.dataTransfer?.files[0];
        if (!file) return;
        event.preventDefault();
        open(file);
      }}
    >
      <Bar title="Analysis board" />
      <StorageWarning />
      <div class="columns">
        <section class="card" aria-label="Start a board">
          <label class="field">
            Game
            <select
              name="board"
              value={board}
              onChange={event => setBoard(event.currentTarget.value)}
            >
              {games}
            </select>
          </label>
          <div class="choices">
            <button
              type="button"
              class="primary"
              name="empty"
              onClick={() => go(`analysis&${board}`)}
            >
              Empty board
            </button>
            <button type="button" name="setup" onClick={() => go(`setup&${board}`)}>
              Set up a position
            </button>
          </div>
          <p class="faint">
            To analyse a game that you have played, find it in <a href="#games">My games</a>.
          </p>
        </section>
        <form
          class="card"
          ref={form}
          aria-label="Open a game"
          onSubmit={event => {
            event.preventDefault();
            open();
          }}
        >
          <label class="field">
            Moves, SGF or a link
            <textarea
              name="text"
              placeholder="h8i9j10, 4453 or 2,2 1,1"
              spellcheck={false}
              required
            />
          </label>
          <div class="fields">
            <label class="field rules">
              Rules, if it records none
              <select name="rules">
                <option value="">Guess</option>
                {games}
              </select>
            </label>
            <label class="field">
              Game number
              <input name="number" type="number" min={1} max={1e6} placeholder="1" />
            </label>
          </div>
          {trouble && (
            <p class="refusal" role="alert">
              {trouble}
            </p>
          )}
          <div class="choices">
            <button type="submit" name="paste">
              Open the text
            </button>
            <button type="button" onClick={() => picker.current?.click()}>
              <Icon name="open" /> Open a file
            </button>
          </div>
          <input
            type="file"
            hidden
            ref={picker}
            onChange={({ currentTarget: input }) => {
              if (input.files?.[0]) open(input.files[0]);
              input.value = "";
            }}
          />
        </form>
      </div>
      <KeptAnalyses changes={changes} />
    </main>
  );
}
