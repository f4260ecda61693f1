// @ts-check
// Steps through the solutions, and shows what a selected piece attacks. The page lists the attacks; no rule is known here.
(() => {
  "use strict";

  const solutions = [...document.querySelectorAll("figure.solution")];
  const invitation = document.getElementById("selection")?.textContent ?? "";
  let current = 0;
  /** @type {Element | null} */
  let selected = null;

  /** @type {Record<string, () => number>} Where each button leads. */
  const targets = {
    first: () => 0,
    previous: () => Math.max(current - 1, 0),
    next: () => Math.min(current + 1, solutions.length - 1),
    last: () => solutions.length - 1,
  };
  /** @type {Record<string, string | undefined>} */
  const buttonOfKey = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };

  /**
   * @param {string} id
   * @param {string} text
   */
  function say(id, text) {
    document.getElementById(id)?.replaceChildren(text);
  }

  /** @param {number} index */
  function show(index) {
    select(null);
    solutions[current].toggleAttribute("hidden", true);
    solutions[index].toggleAttribute("hidden", false);
    current = index;
    say("position", `Solution ${index + 1} of ${solutions.length}`);
    for (const [id, target] of Object.entries(targets)) {
      document.getElementById(id)?.toggleAttribute("disabled", target() === index);
    }
  }

  /**
   * A path with a dot on each of the squares, which are numbered in reading order.
   * @param {SVGSVGElement} board
   * @param {number[]} squares
   */
  function dots(board, squares) {
    const cols = Number(board.dataset.cols);
    const side = Number(board.dataset.square);
    const radius = side * 0.15;
    const dot = (/** @type {number} */ square) => {
      const x = ((square % cols) + 0.5) * side;
      const y = (Math.floor(square / cols) + 0.5) * side;
      return `M${x - radius} ${y}a${radius} ${radius} 0 1 1 0 .1z`;
    };
    return squares.map(dot).join("");
  }

  /** @param {Element | null} piece */
  function select(piece) {
    selected?.classList.remove("selected");
    selected?.closest("svg")?.querySelector(".attacked")?.removeAttribute("d");
    selected = piece;
    const board = piece?.closest("svg");
    if (!piece || !board) {
      say("selection", invitation);
      return;
    }
    piece.classList.add("selected");
    const name = piece.getAttribute("aria-label");
    const attacks = piece.getAttribute("data-attacks");
    if (attacks === null) {
      say("selection", `The page has no room for the attacks of the ${name}.`);
      return;
    }
    const squares = attacks.split(" ").filter(Boolean).map(Number);
    board.querySelector(".attacked")?.setAttribute("d", dots(board, squares));
    say("selection", `The ${name} attacks ${squares.length} ${squares.length === 1 ? "square" : "squares"}.`);
  }

  /** @param {Event} event */
  function pieceOf(event) {
    return event.target instanceof Element ? event.target.closest(".piece") : null;
  }

  /** @param {Element | null} piece */
  function toggle(piece) {
    select(piece === selected ? null : piece);
  }

  document.querySelector("main")?.addEventListener("click", (event) => toggle(pieceOf(event)));
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) {
      return;
    }
    const button = buttonOfKey[event.key];
    if (button && solutions.length > 1) {
      show(targets[button]());
    } else if ((event.key === "Enter" || event.key === " ") && pieceOf(event)) {
      toggle(pieceOf(event));
    } else if (event.key === "Escape") {
      select(null);
    } else {
      return;
    }
    event.preventDefault();
  });
  for (const [id, target] of Object.entries(targets)) {
    document.getElementById(id)?.addEventListener("click", () => show(target()));
  }
  if (solutions.length > 1) {
    show(0);
  }
})();
