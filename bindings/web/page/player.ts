// The library's page to play on, in a frame that can reach nothing outside itself. `docs/pictures.md` has the messages.

import { state, update } from "./address.ts";

/** A move is one character: the page's -2 for a cross, -1 for an open square, or a kind. */
const SIGNS = "x.0123456789";
const LEAST = -2;

export class Player {
  #page = "";
  #isRestored = false;

  constructor(private readonly frame: HTMLIFrameElement) {
    frame.onload = () => {
      const position = [...state.moves].map((sign) => SIGNS.indexOf(sign) + LEAST);
      frame.contentWindow?.postMessage(position, "*");
      this.#isRestored = true;
    };
    window.addEventListener("message", ({ source, data }: MessageEvent<{ position: number[]; height: number }>) => {
      if (source !== frame.contentWindow) {
        return;
      }
      if (data.height > 0) {
        frame.style.height = `${data.height + 2}px`;
      }
      const moves = data.position.map((held) => SIGNS[held - LEAST] ?? ".").join("");
      if (this.#isRestored) {
        update({ moves: moves.replace(/\.+$/, "") });
      }
    });
  }

  /** An empty page hides the frame. */
  show(page: string): void {
    this.frame.hidden = page === "";
    if (page !== this.#page) {
      [this.#page, this.#isRestored] = [page, false];
      // Loading a frame that is in the document would add a step to the browser's history.
      const [parent, next] = [this.frame.parentNode, this.frame.nextSibling];
      this.frame.remove();
      this.frame.srcdoc = page;
      parent?.insertBefore(this.frame, next);
    }
  }
}
