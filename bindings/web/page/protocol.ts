// What the page, the worker and the Rust crate say to each other. `src/request.rs` and `src/reply.rs` are the other side.

export interface Source {
  text: string;
  params: Record<string, number>;
  givens?: string[];
  walls?: string[];
  puzzle?: string;
  is_regions?: boolean;
}

export interface Picture {
  embedded: string;
  file: string;
}

export interface BuiltIn {
  name: string;
  about: string;
  topic: string;
  text: string;
}

export interface Reading {
  about: string | null;
  params: Record<string, string>;
  kinds: string[];
  notes: string[];
  genre: string | null;
  plain: string | null;
  link: string | null;
  picture: Picture;
}

export interface Report {
  answer: boolean | null;
  sentences: string[];
  picture?: Picture;
}

export type Question = "solve" | "count" | "compare" | "explain" | "unique";

export type Task =
  | Question
  | "catalogue"
  | "read"
  | "grade"
  | "repair"
  | "dimacs"
  | "toml"
  | { browse: { index: number; distinct: boolean } }
  | { generate: { grade: string | null; seed: number } }
  | { show: { format: string; print: boolean; embedded: boolean } };

export type ReplyTo<T extends Task> = T extends "catalogue"
  ? { models: BuiltIn[] }
  : T extends "read"
    ? Reading
    : T extends Question
      ? Report
      : T extends { browse: unknown }
        ? Report & { index: number; total: number | null }
        : T extends "grade"
          ? { grade: string | null; steps: number }
          : { text: string; changed?: string[] };

export interface Fault {
  /** With its place, and the remedy. */
  text: string;
  message?: string;
  place?: { line: number; column: number } | null;
}

export interface Progress {
  fraction: number | null;
  found: string | null;
  objective: number | null;
  bound: number | null;
}

export type ToWorker = { module: WebAssembly.Module } | { request: string };

/** After a crash the worker's memory cannot be trusted, so it gets no further request. */
export type FromWorker = { progress: Progress } | { reply: object } | { crash: string };
