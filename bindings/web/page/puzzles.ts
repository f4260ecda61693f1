// Puzzles: play one, or paste, paint and check your own.

import { checkpoint, type State, state, update } from "./address.ts";
import { Board, type Square } from "./board.ts";
import { byId, choose, chosen, download, make, radio } from "./dom.ts";
import { type Engine, Refusal } from "./engine.ts";
import { COLOURS, Painting } from "./painting.ts";
import { Player } from "./player.ts";
import type { BuiltIn, Reading, Source } from "./protocol.ts";
import { Status } from "./status.ts";

/** The genres whose puzzle is only a grid of regions. */
const PAINTED = ["regions", "star-battle"];
const TITLES: Record<string, string> = { regions: "Queens", "star-battle": "Star Battle" };
const LARGEST_BLANK = COLOURS.length;

export class Puzzles {
  readonly #canvas = new Board(byId("canvas"));
  readonly #evidence = new Board(byId("evidence"));
  readonly #player = new Player(byId("player"));
  readonly #text = byId<HTMLTextAreaElement>("puzzle-text");
  readonly #stars = byId<HTMLInputElement>("stars");
  readonly #status: Status;
  #painting: Painting | undefined;
  #strokeHasCheckpoint = false;
  /** Whether the text is a puzzle of the chosen genre. */
  #isRead = false;

  constructor(
    private readonly engine: Engine,
    private readonly genres: BuiltIn[],
  ) {
    this.#status = new Status(byId("verdict"), engine);
    const title = (name: string) => TITLES[name] ?? name.charAt(0).toUpperCase() + name.slice(1);
    byId("genre").append(...genres.map(({ name }) => make("option", { value: name }, title(name))));
    this.#listen();
    this.restore();
  }

  /** Shows the state that the address now has. */
  restore(): void {
    this.#painting = undefined;
    this.#player.show("");
    this.#text.value = state.puzzle;
    if (state.puzzle === "" && state.mode === "play") {
      this.#generate(1);
    } else {
      this.#refresh();
    }
  }

  #source(puzzle = state.puzzle): Source {
    const [genre, isRegions] = [this.genres.find(({ name }) => name === state.genre), PAINTED.includes(state.genre)];
    const params: Source["params"] = isRegions && state.stars !== "" ? { k: Number(state.stars) } : {};
    return { text: genre?.text ?? "", params, puzzle, is_regions: isRegions };
  }

  #listen(): void {
    for (const key of ["size", "grade"] as const) {
      const input = byId<HTMLInputElement>(key);
      input.onchange = () => update({ [key]: input.value });
    }
    byId("genre").onchange = () => {
      const genre = byId<HTMLSelectElement>("genre").value;
      // A text that could not be read may be meant for the new genre.
      const keepsText =
        state.mode === "edit" && (!this.#isRead || [genre, state.genre].every((it) => PAINTED.includes(it)));
      checkpoint();
      update(keepsText ? { genre, stars: "", moves: "" } : { genre, stars: "", moves: "", puzzle: "" });
      if (keepsText) {
        this.#refresh();
      } else {
        this.#text.value = "";
        this.#clear();
        this.#generate();
      }
    };
    this.#stars.onchange = () => state.mode === "edit" && this.#change({ stars: this.#stars.value, moves: "" });
    byId("mode").onchange = () => this.#change({ mode: chosen(byId("mode")) });
    byId("generate").onclick = () => {
      checkpoint();
      this.#generate();
    };
    byId("blank").onclick = () => {
      checkpoint();
      const size = Math.max(1, Math.min(LARGEST_BLANK, Math.floor(Number(state.size)) || 1));
      this.#replace(Painting.blank(size, this.#starsWanted()).inLetters());
    };
    byId("repair").onclick = () =>
      this.#status.run("Repairing", async () => {
        const { text, changed = [] } = await this.engine.ask("repair", this.#source());
        checkpoint();
        this.#replace(text, [`The repair changed ${changed.join(", ")}.`]);
      });
    byId("save-print").onclick = () => this.#save("puzzle.svg", "svg", true);
    byId("save-page").onclick = () => this.#save("puzzle.html", "html", false);
    this.#text.oninput = () => {
      update({ puzzle: this.#text.value, stars: "", moves: "" });
      this.#painting = undefined;
      this.#status.afterTyping(() => this.#refresh());
    };
    this.#canvas.onPick(
      (square, startsStroke) => this.#paint(square, startsStroke),
      () => this.#painting !== undefined,
    );
  }

  #starsWanted(): string {
    return (state.genre === "star-battle" && this.#stars.value) || "1";
  }

  #change(changes: Partial<State>): void {
    update(changes);
    this.#refresh();
  }

  #replace(puzzle: string, remarks: string[] = []): void {
    this.#text.value = puzzle;
    update({ puzzle, stars: "", moves: "" });
    this.#refresh(remarks);
  }

  #paint({ row, col }: Square, startsStroke: boolean): void {
    this.#strokeHasCheckpoint &&= !startsStroke;
    if (this.#painting?.paint(row, col, Number(chosen(byId("palette"))))) {
      if (!this.#strokeHasCheckpoint) {
        checkpoint();
        this.#strokeHasCheckpoint = true;
      }
      this.#replace(this.#painting.inLetters());
    }
  }

  #generate(seed = Math.floor(Math.random() * 2 ** 32)): void {
    this.#showSettings();
    if (!byId<HTMLInputElement>("size").reportValidity() || !this.#stars.reportValidity()) {
      return;
    }
    const stars: Source["params"] = PAINTED.includes(state.genre) ? { k: Number(this.#starsWanted()) } : {};
    const source = { text: this.#source().text, params: { n: Number(state.size), ...stars } };
    this.#status.run("Making a puzzle", async () => {
      this.#replace((await this.engine.ask({ generate: { grade: state.grade || null, seed } }, source)).text);
    });
  }

  #save(name: string, format: string, print: boolean): void {
    this.#status.run("Drawing", async () => {
      download(name, (await this.engine.ask({ show: { format, print, embedded: false } }, this.#source())).text);
    });
  }

  #showSettings(): void {
    for (const key of ["genre", "size", "grade"] as const) {
      byId<HTMLInputElement>(key).value = state[key];
    }
    const isEditing = state.mode === "edit";
    choose(byId("mode"), isEditing ? "edit" : "play");
    byId("puzzles").dataset.mode = isEditing ? "edit" : "play";
    byId("stars-field").hidden = state.genre !== "star-battle";
    byId("blank").hidden = !PAINTED.includes(state.genre);
    byId("example").hidden = PAINTED.includes(state.genre);
  }

  #refresh(remarks: string[] = []): void {
    this.#isRead = false;
    this.#showSettings();
    byId("repair").hidden = true;
    this.#status.run("Checking", async () => {
      try {
        if (state.puzzle.trim() === "") {
          this.#clear();
          this.#status.say("plain", ["Paste a grid or a link under “Make your own”, or ask for a new puzzle."]);
          return;
        }
        const reading = await this.engine.ask("read", this.#source());
        this.#isRead = true;
        this.#describe(reading);
        await (state.mode === "edit"
          ? this.#check({ ...reading, notes: [...remarks, ...reading.notes] })
          : this.#play());
      } catch (error) {
        if (error instanceof Refusal) {
          this.#clear();
        }
        throw error;
      }
    });
  }

  /** What is on show belongs to an earlier puzzle. */
  #clear(): void {
    this.#canvas.show(undefined);
    this.#evidence.show(undefined);
    this.#player.show("");
    byId("brushes").hidden = true;
    byId("puzzle-files").hidden = true;
  }

  #describe({ genre, params, link }: Reading): void {
    // Queens and Star Battle have one kind of link.
    if (genre && !(state.genre === "regions" && genre === "star-battle")) {
      update({ genre });
    }
    if (PAINTED.includes(state.genre)) {
      this.#stars.value = params.k ?? "1";
    }
    this.#showSettings();
    byId("puzzle-files").hidden = false;
    byId("link").hidden = link === null;
    byId<HTMLAnchorElement>("link").href = link ?? "";
  }

  async #play(): Promise<void> {
    const page = await this.engine.ask({ show: { format: "html", print: false, embedded: true } }, this.#source());
    this.#player.show(page.text);
    this.#status.say("plain", []);
  }

  async #check(reading: Reading): Promise<void> {
    this.#player.show("");
    this.#painting = PAINTED.includes(state.genre) && reading.plain ? Painting.of(reading.plain) : undefined;
    this.#showPalette();
    const source = this.#source(this.#painting?.inColours());
    this.#canvas.show((this.#painting ? await this.engine.ask("read", source) : reading).picture.embedded);

    const lacking = this.#painting?.lacking ?? 0;
    if (lacking > 0) {
      this.#evidence.show(undefined);
      this.#status.say("plain", [
        `Paint ${lacking} more ${lacking === 1 ? "region" : "regions"}.`,
        "A puzzle has as many as it has rows.",
      ]);
      return;
    }
    const report = await this.engine.ask("unique", source);
    const isAmbiguous = !report.answer && report.picture !== undefined;
    this.#evidence.show(report.picture?.embedded);
    byId("repair").hidden = !isAmbiguous;
    const sentences = [...report.sentences.toReversed(), ...reading.notes];
    this.#status.say(report.answer ? "good" : "bad", sentences);
    if (report.answer) {
      const { grade, steps } = await this.engine.ask("grade", source);
      this.#status.say(
        "good",
        sentences.toSpliced(1, 0, `It takes ${steps} steps, and is ${grade} by our own measure.`),
      );
    }
  }

  #showPalette(): void {
    const [palette, colours] = [byId("palette"), this.#painting?.colours ?? 0];
    byId("brushes").hidden = colours === 0;
    this.#canvas.element.classList.toggle("painted", colours > 0);
    if (palette.children.length !== colours) {
      const brush = Math.min(Number(chosen(palette) || 1), colours - 1);
      const swatches = COLOURS.slice(0, colours).map(([name, swatch], index) => {
        const label = radio("brush", String(index), String.fromCharCode(65 + index), index === brush);
        label.title = name;
        label.style.setProperty("--swatch", swatch);
        return label;
      });
      palette.replaceChildren(...swatches);
    }
  }
}
