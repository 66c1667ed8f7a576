// The app's entry: starts Rust, and shows the screen that the address asks for.

import { type FunctionComponent, type JSX, render } from "preact";
import { rust } from "./engine/client";
import type { Catalogue } from "./engine/protocol";
import { Analysis } from "./screens/analysis/Analysis";
import { Open } from "./screens/analysis/Open";
import { SetUp } from "./screens/analysis/SetUp";
import { Custom } from "./screens/Custom";
import { Games } from "./screens/Games";
import { Home } from "./screens/Home";
import { Play } from "./screens/Play";
import { Practice } from "./screens/Practice";
import { Puzzle } from "./screens/Puzzle";
import { Toast } from "./screens/parts";
import { loadChoices } from "./state/choices";
import { sitting } from "./state/game";
import { goOffline } from "./state/hosting";
import { followHistory, route } from "./state/navigation";
import { messageOf } from "./state/notices";

/** Each screen that has a word of its own in the address. It starts afresh at each arrival. */
const SCREENS: Record<string, FunctionComponent<{ catalogue: Catalogue; query: string }>> = {
  analysis: Analysis,
  custom: Custom,
  games: Games,
  open: Open,
  setup: SetUp,
  practice: Practice,
  puzzle: Puzzle,
};

function Screen({ catalogue }: { catalogue: Catalogue }): JSX.Element | null {
  const { screen = "home", query = "", visit, trouble } = route.value ?? {};
  const Named = SCREENS[screen];
  if (Named) return <Named key={visit} catalogue={catalogue} query={query} />;
  if (screen !== "play") return <Home catalogue={catalogue} trouble={trouble} />;
  return sitting.value && <Play key={sitting.value.number} view={sitting.value.view} />;
}

async function start(root: HTMLElement): Promise<void> {
  const [catalogue] = await Promise.all([rust.call("catalogue", {}), loadChoices()]);
  await followHistory(Object.keys(SCREENS));
  root.replaceChildren();
  render(
    <>
      <Screen catalogue={catalogue} />
      <Toast />
    </>,
    root,
  );
  goOffline();
}

const [root, status] = ["app", "status"].map(id => document.getElementById(id));
if (root && status) {
  start(root).catch(error => {
    status.className = "failed";
    status.textContent = `${messageOf(error)} Noughts needs Chrome 111, Firefox 121, Safari 16.4 or later.`;
  });
}
