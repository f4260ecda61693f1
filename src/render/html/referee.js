// @ts-check
// Judges a board that is partly filled in. The rules come as circuits, so no genre is known here.

/**
 * A gate is `[least, ...wires]`, true if at least so many of the wires are; or `[-1 - square, ...kinds]`, true if one
 * of those kinds stands there. A wire is twice a gate's place, plus one if it is negated.
 *
 * In a rule of the sort `count`, `square` or `cover`, each of `wires` is `[square, wire]`, and must be true. The square
 * is what it is about, except in `count`. In `pair` and `connected`, each is `[from, wire, to]`: an attack that is made
 * if the wire is true, by one of the first `sides` on one of the second.
 * @typedef {{ sort: string, words: string, gates: number[][], wires: number[][], sides?: number[][] }} Rule
 */
/**
 * For each square, the kind that stands there or -1, and the kinds that may still come.
 * @typedef {{ kinds: number[], options: number[][] }} Position
 */
/** @typedef {{ words: string, squares: number[] }} Fault */

/* exported Referee */
const Referee = (() => {
  "use strict";

  const [NO, MAYBE, YES] = [0, 1, 2];

  /**
   * The value of each wire: MAYBE if it depends on the squares that are open.
   * @param {Rule} rule
   * @param {Position} position
   */
  function evaluate(rule, { kinds, options }) {
    const values = new Uint8Array(2 * rule.gates.length);
    rule.gates.forEach(([head, ...rest], place) => {
      let value;
      if (head < 0) {
        const mayCome = options[-1 - head].some((kind) => rest.includes(kind));
        value = rest.includes(kinds[-1 - head]) ? YES : mayCome ? MAYBE : NO;
      } else {
        const reaches = (/** @type {number} */ level) => rest.filter((wire) => values[wire] >= level).length >= head;
        value = reaches(YES) ? YES : reaches(MAYBE) ? MAYBE : NO;
      }
      values[2 * place] = value;
      values[2 * place + 1] = YES - value;
    });
    return values;
  }

  /**
   * The squares that make a wire false: the pieces that do, or else the empty squares.
   * @param {Rule} rule
   * @param {Uint8Array} values
   * @param {number} wire
   */
  function blame(rule, values, wire) {
    const causes = new Set([wire >> 1]);
    for (const place of causes) {
      const [head, ...rest] = rule.gates[place];
      const inputs = head < 0 ? [] : rest.filter((input) => values[input] === values[2 * place]);
      inputs.forEach((input) => causes.add(input >> 1));
    }
    const leaves = [...causes].filter((place) => rule.gates[place][0] < 0);
    const pieces = leaves.filter((place) => values[2 * place] === YES);
    return (pieces.length > 0 ? pieces : leaves).map((place) => -1 - rule.gates[place][0]);
  }

  /**
   * For each square, the other ends of these attacks from it.
   * @param {number[][]} ends
   */
  function neighbours(ends) {
    /** @type {Map<number, number[]>} */
    const lists = new Map();
    for (const [from, to] of ends) {
      lists.set(from, [...(lists.get(from) ?? []), to]);
    }
    return lists;
  }

  /**
   * The pieces that have fewer partners between them than they need, by augmenting paths.
   * @param {number[]} pieces
   * @param {Map<number, number[]>} partners
   */
  function unpaired(pieces, partners) {
    /** @type {Map<number, number>} */
    const owners = new Map();
    /** @type {(piece: number, tried: Set<number>) => boolean} */
    const pairs = (piece, tried) => {
      tried.add(piece);
      const partner = partners.get(piece)?.find((square) => {
        const owner = owners.get(square);
        return owner === undefined || (!tried.has(owner) && pairs(owner, tried));
      });
      if (partner !== undefined) {
        owners.set(partner, piece);
      }
      return partner !== undefined;
    };
    return pieces.flatMap((piece) => {
      const tried = new Set();
      return pairs(piece, tried) ? [] : [...tried];
    });
  }

  /**
   * The pieces that the first cannot reach.
   * @param {number[]} pieces
   * @param {Map<number, number[]>} links
   */
  function unlinked(pieces, links) {
    const reached = new Set(pieces.slice(0, 1));
    for (const square of reached) {
      links.get(square)?.forEach((other) => reached.add(other));
    }
    return pieces.filter((piece) => !reached.has(piece));
  }

  /**
   * Where the rule fails however the open squares are filled, or null.
   * @param {Rule} rule
   * @param {Position} position
   * @returns {number[] | null}
   */
  function breach(rule, position) {
    const values = evaluate(rule, position);
    if (!rule.sides) {
      const broken = rule.wires.filter(([, wire]) => values[wire] === NO);
      const about = rule.sort === "count" ? [] : broken.map(([square]) => square);
      return broken.length > 0 ? [...about, ...broken.flatMap(([, wire]) => blame(rule, values, wire))] : null;
    }
    const forth = rule.wires.filter(([, wire]) => values[wire] !== NO).map(([from, , to]) => [from, to]);
    const back = forth.map(([from, to]) => [to, from]);
    const standing = (/** @type {number[]} */ side) =>
      [...position.kinds.keys()].filter((square) => side.includes(position.kinds[square]));
    const [first, second] = rule.sides.map(standing);
    const squares =
      rule.sort === "pair"
        ? [...unpaired(first, neighbours(forth)), ...unpaired(second, neighbours(back))]
        : unlinked(first, neighbours([...forth, ...back]));
    return squares.length > 0 ? squares : null;
  }

  /** @type {(position: Position) => Position} With every open square left empty. */
  const closed = ({ kinds }) => ({ kinds, options: kinds.map(() => []) });

  return {
    /** @type {(rules: Rule[], position: Position) => Fault[]} The rules that no further piece can mend. */
    faults: (rules, position) =>
      rules.flatMap((rule) => {
        const squares = breach(rule, position);
        return squares ? [{ words: rule.words, squares: [...new Set(squares)].sort((a, b) => a - b) }] : [];
      }),

    /** @type {(rules: Rule[], position: Position) => boolean} Whether the pieces meet every rule as they stand. */
    accepts: (rules, position) => rules.every((rule) => !breach(rule, closed(position))),

    /** @type {(rules: Rule[], position: Position) => number[]} The squares that are covered as the rules ask. */
    covered: (rules, position) => {
      const covers = rules.filter((rule) => rule.sort === "cover");
      const lacking = new Set();
      for (const rule of covers) {
        const values = evaluate(rule, closed(position));
        rule.wires.filter(([, wire]) => values[wire] !== YES).forEach(([square]) => lacking.add(square));
      }
      return covers.flatMap((rule) => rule.wires.map(([square]) => square)).filter((square) => !lacking.has(square));
    },
  };
})();
