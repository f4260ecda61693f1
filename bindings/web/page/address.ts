// The whole state, kept after the `#` of the address. Browsers never send that part to a server.

import { byId } from "./dom.ts";

const DEFAULTS = {
  tab: "explore",
  // Explore.
  model: "nqueens",
  /** The model file, once it has been edited. */
  toml: "",
  /** As in "n=8 k=2". */
  params: "",
  /** Given pieces and walls, parted by commas. */
  at: "",
  walls: "",
  ask: "solve",
  index: "0",
  distinct: "",
  // Puzzles.
  genre: "regions",
  size: "7",
  /** Empty for the puzzle's own number. */
  stars: "",
  grade: "medium",
  puzzle: "",
  mode: "play",
  moves: "",
};

export type State = typeof DEFAULTS;

/** Browsers drop changes of the address that come too fast, so the last is made again after this long. */
const RETRY_MS = 600;

const keys = Object.keys(DEFAULTS) as (keyof State)[];
const current = { ...DEFAULTS };
const listeners: (() => void)[] = [];
let retry: number | undefined;

export const state: Readonly<State> = current;

function read(): void {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const key of keys) {
    current[key] = given.get(key) ?? DEFAULTS[key];
  }
  showUndo();
}

function showUndo(): void {
  byId<HTMLButtonElement>("undo").disabled = !history.state?.canUndo;
}

/** Call this before work is replaced. Undo, which is the browser's Back, then returns here. */
export function checkpoint(): void {
  write();
  history.pushState({ canUndo: true }, "");
  showUndo();
}

/** For Back, Forward, and a link that is pasted into this tab's address bar. */
export function onTravel(listener: () => void): void {
  listeners.push(listener);
}

export function update(changes: Partial<State>): void {
  Object.assign(current, changes);
  write();
  window.clearTimeout(retry);
  retry = window.setTimeout(write, RETRY_MS);
}

function write(): void {
  const changed = keys.filter((key) => current[key] !== DEFAULTS[key]);
  const hash = new URLSearchParams(changed.map((key) => [key, current[key]])).toString();
  try {
    history.replaceState(history.state, "", hash ? `#${hash}` : location.pathname + location.search);
  } catch {
    // Safari throws where others drop the change.
  }
}

export function listOf(text: string): string[] {
  return text.split(",").filter((item) => item !== "");
}

window.addEventListener("popstate", () => {
  read();
  for (const listener of listeners) {
    listener();
  }
});
byId("undo").onclick = () => history.back();
read();
