// The box that shows a job's progress with a button to stop it, and then its answer or its fault.

import { make } from "./dom.ts";
import { Abandoned, type Engine, Refusal } from "./engine.ts";
import type { Fault, Progress } from "./protocol.ts";

/** A job that ends sooner shows no progress, so nothing flickers. */
const PATIENCE_MS = 250;
const TICK_MS = 100;
const TYPING_PAUSE_MS = 300;

export type Mood = "good" | "bad" | "plain";

export class Status {
  readonly #words = make("div", { className: "words", role: "status" });
  readonly #bar = make("progress", { ariaLabel: "Progress" });
  readonly #facts = make("span");
  readonly #busy: HTMLElement;
  #progress: Progress | undefined;
  #timer: number | undefined;
  #typingTimer: number | undefined;
  #runs = 0;
  #again: (() => void) | undefined;

  constructor(
    private readonly element: HTMLElement,
    private readonly engine: Engine,
    private readonly onFault: (fault: Fault) => void = () => {},
  ) {
    const stop = make("button", { type: "button", onclick: () => this.#stop() }, "Stop");
    this.#busy = make("div", { className: "busy", hidden: true }, this.#facts, this.#bar, stop);
    element.prepend(this.#busy, this.#words);
    engine.onProgress = (progress) => {
      // The engines take turns, and each counts from 0.
      const found = this.#progress?.found ?? null;
      this.#progress = BigInt(progress.found ?? 0) < BigInt(found ?? 0) ? { ...progress, found } : progress;
    };
  }

  /** Runs some requests, in place of any that are under way. */
  async run(doing: string, work: () => Promise<void>): Promise<void> {
    const [run, started] = [++this.#runs, performance.now()];
    this.#settle();
    this.element.ariaBusy = "true";
    this.#progress = undefined;
    this.#again = () => this.run(doing, work);
    this.#timer = window.setInterval(() => this.#tick(doing, performance.now() - started), TICK_MS);
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Abandoned)) {
        const fault = error instanceof Refusal ? error.fault : { text: String(error) };
        this.element.dataset.mood = "bad";
        // The lines that quote the text, with a mark below the fault, must not wrap.
        const parts = fault.text.split(/((?:\n {2}\|.*)+)/).filter((part) => part !== "");
        const block = (part: string) =>
          part.startsWith("\n  |") ? make("pre", {}, part.slice(1)) : make("p", {}, part.trim());
        this.#words.replaceChildren(...parts.map(block));
        this.onFault(fault);
      }
    } finally {
      if (run === this.#runs) {
        this.#settle();
      }
    }
  }

  /** Gives up the job under way, and calls `refresh` once the typing pauses. */
  afterTyping(refresh: () => void): void {
    this.engine.abandon();
    window.clearTimeout(this.#typingTimer);
    this.#typingTimer = window.setTimeout(refresh, TYPING_PAUSE_MS);
  }

  say(mood: Mood, sentences: string[]): void {
    this.element.dataset.mood = mood;
    this.#words.replaceChildren(...sentences.map((sentence) => make("p", {}, sentence)));
  }

  #settle(): void {
    window.clearInterval(this.#timer);
    this.#busy.hidden = true;
    this.element.ariaBusy = "false";
  }

  #tick(doing: string, elapsed: number): void {
    if (elapsed < PATIENCE_MS) {
      return;
    }
    if (this.#busy.hidden) {
      this.#busy.hidden = false;
      this.say("plain", []);
    }
    this.#facts.textContent = [`${doing}… ${(elapsed / 1000).toFixed(0)} s`, ...this.#soFar()].join(" · ");
    const fraction = this.#progress?.fraction;
    if (typeof fraction === "number") {
      this.#bar.value = fraction;
    } else {
      this.#bar.removeAttribute("value");
    }
  }

  #soFar(): string[] {
    const { found = null, objective = null, bound = null } = this.#progress ?? {};
    return [
      found === null || found === "0" ? [] : `at least ${found} found`,
      objective === null ? [] : `best so far ${objective}`,
      bound === null ? [] : `proved bound ${bound}`,
    ].flat();
  }

  #stop(): void {
    this.engine.abandon();
    const soFar = this.#soFar().join(", ");
    this.say("plain", [`Stopped before the search was complete${soFar ? `: ${soFar}` : ""}.`]);
    const again = make("button", { type: "button", onclick: this.#again ?? null }, "Start again");
    this.#words.append(again);
    again.focus();
  }
}
