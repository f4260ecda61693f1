// A grid of regions that is being painted. Each region is a colour, whose name the library draws as that colour.

export const COLOURS: [name: string, swatch: string][] = [
  ["blue", "#70a9f0"],
  ["yellow", "#f7e463"],
  ["red", "#f2706a"],
  ["green", "#7cc96f"],
  ["purple", "#b388e0"],
  ["orange", "#ffb05c"],
  ["cyan", "#8fe8f2"],
  ["pink", "#ffb8d2"],
  ["brown", "#b98b67"],
  ["lime", "#c6ef62"],
  ["teal", "#4db8ae"],
  ["grey", "#c8c8c8"],
  ["magenta", "#ee7ad9"],
  ["beige", "#e6d5b4"],
  ["violet", "#d5c2f5"],
  ["gold", "#e0b83c"],
];
const LETTERS = COLOURS.map((_, index) => String.fromCharCode(65 + index));

export class Painting {
  private constructor(
    private readonly heading: string,
    private readonly rows: number[][],
  ) {}

  static blank(size: number, stars: string): Painting {
    const row = () => Array<number>(size).fill(0);
    return new Painting(`${size} ${size} ${stars}`, Array.from({ length: size }, row));
  }

  /** From the plain form, unless it has too many regions or a square in none. A letter keeps its colour. */
  static of(plain: string): Painting | undefined {
    const [heading = "", ...lines] = plain.trim().split("\n");
    const rows = lines.map((line) => line.trim().split(/\s+/));
    const used = [...new Set(rows.flat())];
    if (used.length > COLOURS.length || used.some((label) => !/^\w+$/.test(label))) {
      return undefined;
    }
    const labels = used.every((label) => LETTERS.includes(label)) ? LETTERS : used;
    const colours = rows.map((row) => row.map((label) => labels.indexOf(label)));
    return new Painting(heading, colours);
  }

  /** How many colours a palette should offer. */
  get colours(): number {
    return Math.min(COLOURS.length, Math.max(this.rows.length, ...this.rows.flat().map((colour) => colour + 1)));
  }

  /** How many more regions a puzzle of this size needs. */
  get lacking(): number {
    return this.rows.length - new Set(this.rows.flat()).size;
  }

  /** Says whether that changed anything. */
  paint(row: number, col: number, colour: number): boolean {
    const squares = this.rows[row];
    if (squares?.[col] === undefined || squares[col] === colour) {
      return false;
    }
    squares[col] = colour;
    return true;
  }

  inLetters(): string {
    return this.#written(LETTERS);
  }

  inColours(): string {
    return this.#written(COLOURS.map(([name]) => name));
  }

  #written(labels: string[]): string {
    return [this.heading, ...this.rows.map((row) => row.map((colour) => labels[colour]).join(" ")), ""].join("\n");
  }
}
