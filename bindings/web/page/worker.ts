// Runs the library. A search never yields, so the page stops one by ending the worker.

import { ask, initSync } from "../generated/queens_web.js";
import type { FromWorker, ToWorker } from "./protocol.ts";

const OUT_OF_MEMORY =
  "This needs more memory than the page may use. Your model is safe: try a smaller board, or the command line.";

const tell = (message: FromWorker) => self.postMessage(message);
let panic: string | undefined;

Object.assign(self, {
  onProgress: (progress: string) => tell({ progress: JSON.parse(progress) }),
  onPanic: (message: string) => {
    panic = message;
  },
});

/** Rust reports a panic before it traps. A failed allocation only traps. */
function explained(error: unknown): string {
  const isMemory =
    panic?.includes("capacity overflow") ?? (error instanceof WebAssembly.RuntimeError || error instanceof RangeError);
  return isMemory ? OUT_OF_MEMORY : `A bug in queens ended this work. Your model is safe. ${panic ?? error}`;
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("module" in data) {
      initSync({ module: data.module });
    } else {
      tell({ reply: JSON.parse(ask(data.request)) });
    }
  } catch (error) {
    tell({ crash: explained(error) });
  }
};
