// Shows one of the library's pictures, and tells which square is clicked, dragged over or chosen by keyboard.

import { make } from "./dom.ts";

export interface Square {
  name: string;
  row: number;
  col: number;
}

const STYLE = `
svg { display: block; width: 100%; height: auto; max-height: var(--board-height); }
:host([tabindex]) [data-square] { cursor: pointer; }
@media (hover: hover) { :host([tabindex]) [data-square]:hover { fill: #1f5fbf2e; } }
:host(:focus-visible) .cursor { stroke: #1f5fbf; stroke-width: 9; }`;

const MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export class Board {
  /** Each picture has a tree of its own, since all use the same ids. */
  readonly #root: ShadowRoot;
  #cursor = { row: 0, col: 0 };

  constructor(readonly element: HTMLElement) {
    this.#root = element.attachShadow({ mode: "open" });
  }

  /** The library escapes all that users wrote. */
  show(svg: string | undefined): void {
    const picture = svg ? [new DOMParser().parseFromString(svg, "image/svg+xml").documentElement] : [];
    this.#root.replaceChildren(make("style", {}, STYLE), ...picture);
    this.element.hidden = !svg;
    this.#moveCursor(this.#cursor) || this.#moveCursor(this.#squares()[0]);
  }

  get isClickable(): boolean {
    return this.#root.querySelector("[data-square]") !== null;
  }

  /** With `drags`, a stroke picks every square that it crosses, and so do Shift and the arrow keys. */
  onPick(pick: (square: Square, startsStroke: boolean) => void, drags: () => boolean = () => false): void {
    const { element } = this;
    let last: string | undefined;
    const pickAt = ({ clientX, clientY }: MouseEvent) => {
      const square = squareOf(this.#root.elementFromPoint(clientX, clientY));
      if (square && square.name !== last) {
        this.#moveCursor(square);
        pick(square, last === undefined);
        last = square.name;
      }
    };
    element.tabIndex = 0;
    element.addEventListener("pointerdown", (event) => {
      last = undefined;
      if (drags() && event.button === 0) {
        element.setPointerCapture(event.pointerId);
        pickAt(event);
      }
    });
    element.addEventListener("pointermove", (event) => element.hasPointerCapture(event.pointerId) && pickAt(event));
    // The picture may be drawn anew between the press and the release, and then there is no click.
    element.addEventListener("pointerup", (event) => event.button === 0 && pickAt(event));
    element.addEventListener("keydown", (event) => {
      const move = MOVES[event.key];
      const isPick = event.key === " " || event.key === "Enter";
      if (move) {
        this.#moveCursor({ row: this.#cursor.row + move[0], col: this.#cursor.col + move[1] });
      }
      const square = squareOf(this.#root.querySelector(".cursor"));
      if (square && (isPick || (move && event.shiftKey && drags()))) {
        pick(square, true);
      }
      if (move || isPick) {
        event.preventDefault();
      }
    });
  }

  #squares(): Square[] {
    return [...this.#root.querySelectorAll("[data-square]")].flatMap((target) => squareOf(target) ?? []);
  }

  /** Says whether there is such a square. */
  #moveCursor(to: { row: number; col: number } | undefined): boolean {
    const target = to && this.#root.querySelector(`[data-row="${to.row}"][data-col="${to.col}"]`);
    if (to && target) {
      this.#root.querySelector(".cursor")?.classList.remove("cursor");
      target.classList.add("cursor");
      this.#cursor = to;
      this.element.ariaDescription = `Square ${squareOf(target)?.name}`;
    }
    return Boolean(target);
  }
}

function squareOf(target: Element | null): Square | undefined {
  const { square, row, col } = target instanceof SVGElement ? target.dataset : ({} as DOMStringMap);
  return square === undefined ? undefined : { name: square, row: Number(row), col: Number(col) };
}
