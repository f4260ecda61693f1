// Loads the module, and starts each half of the page when it is first shown. Each has a worker of its own.

import { onTravel, state, update } from "./address.ts";
import { byId, choose, chosen } from "./dom.ts";
import { Engine } from "./engine.ts";
import { Explore } from "./explore.ts";
import { Puzzles } from "./puzzles.ts";

const NOTICE_MS = 2000;

async function start(): Promise<void> {
  const response = await fetch("queens.wasm");
  if (!response.ok) {
    throw new Error(`queens.wasm: ${response.status} ${response.statusText}`);
  }
  // Streaming would need the server to know the file's type.
  const module = await WebAssembly.compile(await response.arrayBuffer());
  const engine = new Engine(module);
  const { models } = await engine.ask("catalogue");
  const genres = models.filter((model) => /^puzzle\s*=/m.test(model.text));

  let explore: Explore | undefined;
  let puzzles: Puzzles | undefined;
  const showTab = () => {
    const isPuzzles = state.tab === "puzzles";
    choose(byId("tabs"), isPuzzles ? "puzzles" : "explore");
    byId("explore").hidden = isPuzzles;
    byId("puzzles").hidden = !isPuzzles;
    if (isPuzzles) {
      puzzles ??= new Puzzles(new Engine(module), genres);
    } else {
      explore ??= new Explore(engine, models);
    }
  };
  byId("tabs").onchange = () => {
    update({ tab: chosen(byId("tabs")) });
    showTab();
  };
  onTravel(() => {
    explore?.restore();
    puzzles?.restore();
    showTab();
  });
  byId("loading").hidden = true;
  showTab();
}

async function share(): Promise<void> {
  const button = byId("share");
  try {
    await navigator.clipboard.writeText(location.href);
    button.textContent = "Copied";
    window.setTimeout(() => button.replaceChildren("Copy link"), NOTICE_MS);
  } catch {
    // Only pages that come by HTTPS have a clipboard.
    window.prompt("This link holds all that you see.", location.href);
  }
}

byId("share").onclick = share;
start().catch((error) => {
  const cause = location.protocol === "file:" ? "It needs a web server, such as `python3 -m http.server`." : error;
  byId("loading").textContent = `The playground could not start. ${cause}`;
});
