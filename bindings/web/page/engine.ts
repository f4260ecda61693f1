// The page's side of a worker. It does one job at a time, and a new job replaces the one under way.

import type { Fault, FromWorker, Progress, ReplyTo, Source, Task, ToWorker } from "./protocol.ts";

/** Most jobs end this soon, which saves starting a new worker. */
const GRACE_MS = 150;

/** The library refused the request, or crashed. */
export class Refusal extends Error {
  constructor(readonly fault: Fault) {
    super(fault.text);
  }
}

/** The job was stopped or replaced, so nobody wants its answer. */
export class Abandoned extends Error {}

interface Job {
  request: string;
  resolve: (reply: object) => void;
  reject: (error: Error) => void;
}

export class Engine {
  onProgress: (progress: Progress) => void = () => {};
  #worker: Worker | undefined;
  #running: Job | undefined;
  #waiting: Job | undefined;
  #graceTimer: number | undefined;

  constructor(private readonly module: WebAssembly.Module) {}

  ask<const T extends Task>(task: T, source?: Source): Promise<ReplyTo<T>> {
    this.abandon();
    return new Promise((resolve, reject) => {
      this.#waiting = { request: JSON.stringify({ task, source }), resolve: resolve as Job["resolve"], reject };
      this.#startNext();
    });
  }

  abandon(): void {
    this.#waiting?.reject(new Abandoned());
    this.#waiting = undefined;
    if (this.#running) {
      this.#running.reject(new Abandoned());
      this.#graceTimer ??= window.setTimeout(() => this.#finish({ restart: true }), GRACE_MS);
    }
  }

  #startNext(): void {
    if (this.#waiting && !this.#running) {
      [this.#running, this.#waiting] = [this.#waiting, undefined];
      this.#worker ??= this.#startWorker();
      this.#worker.postMessage({ request: this.#running.request } satisfies ToWorker);
    }
  }

  #startWorker(): Worker {
    const worker = new Worker("worker.js");
    const hear = (message: FromWorker) => worker === this.#worker && this.#hear(message);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => hear(data);
    worker.onerror = () => hear({ crash: "The solver could not be started. Check the connection, and try again." });
    worker.postMessage({ module: this.module } satisfies ToWorker);
    return worker;
  }

  #hear(message: FromWorker): void {
    if ("progress" in message) {
      if (this.#graceTimer === undefined) {
        this.onProgress(message.progress);
      }
      return;
    }
    if ("crash" in message) {
      this.#running?.reject(new Refusal({ text: message.crash }));
    } else if ("fault" in message.reply) {
      this.#running?.reject(new Refusal(message.reply.fault as Fault));
    } else {
      this.#running?.resolve(message.reply);
    }
    this.#finish({ restart: "crash" in message });
  }

  #finish({ restart }: { restart: boolean }): void {
    window.clearTimeout(this.#graceTimer);
    [this.#running, this.#graceTimer] = [undefined, undefined];
    if (restart) {
      this.#worker?.terminate();
      this.#worker = undefined;
    }
    this.#startNext();
  }
}
