// Explore: a model and its board. Every change asks the chosen question again.

import { checkpoint, listOf, type State, state, update } from "./address.ts";
import { Board, type Square } from "./board.ts";
import { byId, choose, chosen, download, make, radio } from "./dom.ts";
import { Editor } from "./editor.ts";
import type { Engine } from "./engine.ts";
import type { BuiltIn, Picture, Question, Reading, Report, Source } from "./protocol.ts";
import { Status } from "./status.ts";

const DOING: Record<string, string> = {
  solve: "Solving",
  count: "Counting",
  browse: "Searching",
  compare: "Comparing",
  explain: "Explaining",
};
/** No kind can have this name. */
const WALL = "#";
const FRESH: Partial<State> = { params: "", at: "", walls: "", index: "0" };

/** A mark is a square, after its kind if it is a given. */
const squareOf = (mark: string) => mark.split(":").at(-1);

export class Explore {
  readonly #board = new Board(byId("board"));
  readonly #editor: Editor;
  readonly #status: Status;
  #picture: Picture | undefined;
  /** The last text that was the user's own, which stays in the menu. */
  #ownText = "";
  #refreshes = 0;

  constructor(
    private readonly engine: Engine,
    private readonly catalogue: BuiltIn[],
  ) {
    this.#status = new Status(byId("answer"), engine, (fault) => {
      this.#editor.mark(fault);
      byId("fault").textContent = fault.place ? `Line ${fault.place.line}: ${fault.message}` : "";
      this.#board.element.classList.toggle("stale", this.#picture === undefined);
    });
    this.#editor = new Editor(byId("editor"), this.#text(), (text) => this.#edited(text));
    this.#fillMenu();
    this.#listen();
    this.#refresh();
  }

  /** Shows the state that the address now has. */
  restore(): void {
    this.#editor.setText(this.#text());
    this.#refresh();
  }

  #builtIn(): BuiltIn | undefined {
    return this.catalogue.find((model) => model.name === state.model);
  }

  #text(): string {
    return state.toml || (this.#builtIn()?.text ?? "");
  }

  #source(): Source {
    const params = listOf(state.params).map((param) => param.split("="));
    return {
      text: this.#text(),
      params: Object.fromEntries(params.map(([name, value]) => [name, Number(value)])),
      givens: listOf(state.at),
      walls: listOf(state.walls),
    };
  }

  #fillMenu(): void {
    const menu = byId<HTMLSelectElement>("model");
    for (const label of new Set(this.catalogue.map((model) => model.topic))) {
      const models = this.catalogue.filter((model) => model.topic === label);
      menu.append(make("optgroup", { label }, ...models.map(({ name }) => make("option", { value: name }, name))));
    }
  }

  #listen(): void {
    const menu = byId<HTMLSelectElement>("model");
    menu.onchange = () => {
      checkpoint();
      const model = menu.value === "" ? { toml: this.#ownText } : { model: menu.value, toml: "" };
      update({ ...FRESH, ...model, ask: state.ask === "explain" ? "solve" : state.ask });
      this.restore();
    };
    byId("question").onchange = () => this.#change({ ask: chosen(byId("question")) });
    byId("why").onclick = () => this.#change({ ask: "explain" });
    byId("clear").onclick = () => {
      checkpoint();
      this.#change({ at: "", walls: "" });
    };
    byId("previous").onclick = () => this.#change({ index: String(Math.max(0, Number(state.index) - 1)) });
    byId("next").onclick = () => this.#change({ index: String(Number(state.index) + 1) });
    byId("distinct").onchange = () => this.#change({ distinct: state.distinct ? "" : "yes" });
    byId("save-svg").onclick = () => this.#picture && download("board.svg", this.#picture.file);
    byId("save-toml").onclick = () =>
      this.#additions().length > 0 ? this.#save("toml", "model.toml") : download("model.toml", this.#text());
    byId("save-dimacs").onclick = () => this.#save("dimacs", "model.cnf");
    this.#board.onPick((square) => this.#toggle(square));
  }

  #change(changes: Partial<State>): void {
    update({ index: "0", ...changes });
    this.#refresh();
  }

  #edited(text: string): void {
    // An empty `toml` stands for the built-in text. A value in the file wins over one that was set before.
    const paramsOf = (file: string) => file.match(/^.*\bparams\b.*$/gm)?.join();
    const params = paramsOf(text) === paramsOf(this.#text()) ? state.params : "";
    update({ toml: text === this.#builtIn()?.text ? "" : text || "\n", params, index: "0" });
    this.#status.afterTyping(() => this.#refresh());
  }

  /** A square that has a mark loses it. Any other gets that of the chosen tool. */
  #toggle({ name }: Square): void {
    const [givens, walls, tool] = [listOf(state.at), listOf(state.walls), chosen(byId("tools"))];
    const isElsewhere = (mark: string) => squareOf(mark) !== name;
    if ([...givens, ...walls].every(isElsewhere)) {
      (tool === WALL ? walls : givens).push(tool === WALL ? name : `${tool}:${name}`);
      this.#change({ at: givens.join(), walls: walls.join() });
    } else {
      this.#change({ at: givens.filter(isElsewhere).join(), walls: walls.filter(isElsewhere).join() });
    }
  }

  #save(task: "toml" | "dimacs", name: string): void {
    this.#status.run("Writing", async () => {
      download(name, (await this.engine.ask(task, this.#source())).text);
      this.#status.say("plain", [`This problem is in ${name}.`]);
    });
  }

  /** What the problem has beside the text of its rules. */
  #additions(): string[] {
    const marks = (noun: string, list: string) => (list ? `${noun} ${list.replaceAll(",", ", ")}` : []);
    const params = listOf(state.params).map((param) => param.replace("=", " = "));
    return [...params, marks("given", state.at), marks("walls on", state.walls)].flat();
  }

  #showChoices(question: string): void {
    const [menu, additions] = [byId<HTMLSelectElement>("model"), this.#additions().join("; ")];
    this.#ownText = state.toml || this.#ownText;
    byId("own").hidden = this.#ownText === "";
    menu.value = state.toml ? "" : state.model;
    byId("additions").textContent = additions && `In force beside this text: ${additions}.`;
    byId<HTMLInputElement>("distinct").checked = state.distinct !== "";
    byId("clear").hidden = state.at === "" && state.walls === "";
    byId("browser").hidden = question !== "browse";
    byId("why").hidden = true;
    choose(byId("question"), question);
  }

  /** Drops the marks that lie off the board, after a parameter has changed. */
  async #refit(): Promise<void> {
    const { picture } = await this.engine.ask("read", { ...this.#source(), givens: [], walls: [] });
    const fits = (mark: string) => picture.embedded.includes(`data-square="${squareOf(mark)}"`);
    update({ at: listOf(state.at).filter(fits).join(), walls: listOf(state.walls).filter(fits).join() });
  }

  #refresh({ refits } = { refits: false }): void {
    const [question, refresh] = [Object.hasOwn(DOING, state.ask) ? state.ask : "solve", ++this.#refreshes];
    this.#showChoices(question);
    this.#picture = undefined;

    this.#status.run(DOING[question] ?? "", async () => {
      if (refits) {
        await this.#refit();
        this.#showChoices(question);
      }
      const source = this.#source();
      const reading = await this.engine.ask("read", source);
      this.#describe(reading);
      // A quick answer replaces the last one without the empty board in between.
      const timer = window.setTimeout(() => this.#draw(reading.picture), 120);
      try {
        const { answer, picture, sentences } = await this.#ask(question, source);
        this.#draw(picture ?? reading.picture);
        // An explanation says yes when there is a conflict, and a comparison has its verdict last.
        const isBad = answer === (question === "explain");
        const words = question === "compare" ? [...sentences.slice(-1), ...sentences.slice(0, -1)] : sentences;
        this.#status.say(isBad ? "bad" : "good", [...words, ...reading.notes]);
        byId("why").hidden = !isBad || question === "explain" || question === "compare";
      } catch (error) {
        if (refresh === this.#refreshes) {
          this.#draw(reading.picture);
        }
        throw error;
      } finally {
        window.clearTimeout(timer);
      }
    });
  }

  async #ask(question: string, source: Source): Promise<Report> {
    if (question !== "browse") {
      return this.engine.ask(question as Question, source);
    }
    const browse = { index: Number(state.index), distinct: state.distinct !== "" };
    const { index, total, ...report } = await this.engine.ask({ browse }, source);
    update({ index: String(index) });
    byId<HTMLButtonElement>("previous").disabled = index === 0;
    byId<HTMLButtonElement>("next").disabled = total !== null && index + 1 >= total;
    return total === 0 ? report : { ...report, sentences: [`Solution ${index + 1}${total ? ` of ${total}` : ""}`] };
  }

  #draw(picture: Picture): void {
    this.#picture = picture;
    this.#board.show(picture.embedded);
    this.#board.element.classList.remove("stale");
    byId("marking").hidden = !this.#board.isClickable && byId("clear").hidden === true;
  }

  #describe({ about, params, kinds }: Reading): void {
    this.#editor.mark(undefined);
    byId("fault").textContent = "";
    byId("about").textContent = about;
    this.#showParams(params);
    const [tools, choices] = [byId("tools"), [...kinds, WALL]];
    if (tools.dataset.choices !== choices.join()) {
      tools.dataset.choices = choices.join();
      tools.replaceChildren(...choices.map((it, index) => radio("tool", it, it === WALL ? "wall" : it, index === 0)));
    }
  }

  /** The fields are kept where they can be, so that none loses the focus. */
  #showParams(params: Record<string, string>): void {
    const [box, names] = [byId("params"), Object.keys(params)];
    if (box.dataset.names !== names.join()) {
      box.dataset.names = names.join();
      box.replaceChildren(...names.map((name) => this.#field(name)));
    }
    for (const input of box.querySelectorAll("input")) {
      input.value = params[input.name] ?? "";
    }
  }

  #field(name: string): HTMLElement {
    const input = make("input", { type: "number", name, ariaLabel: name });
    const set = () => {
      const others = listOf(state.params).filter((param) => !param.startsWith(`${name}=`));
      const own = input.value === "" ? [] : [`${name}=${input.value}`];
      const hasMarks = state.at !== "" || state.walls !== "";
      if (input.reportValidity()) {
        if (hasMarks) {
          checkpoint();
        }
        update({ index: "0", params: [...others, ...own].join() });
        this.#refresh({ refits: hasMarks });
      }
    };
    const stepper = (label: string, ariaLabel: string, step: number) => {
      const onclick = () => {
        input.value = String(Number(input.value) + step);
        set();
      };
      return make("button", { type: "button", ariaLabel, onclick }, label);
    };
    input.onchange = set;
    const [less, more] = [stepper("−", `Decrease ${name}`, -1), stepper("+", `Increase ${name}`, 1)];
    return make("div", { className: "stepper" }, make("var", {}, name), less, input, more);
  }
}
