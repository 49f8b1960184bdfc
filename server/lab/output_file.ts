import { existsSync } from "node:fs";
import { isSystemError, systemCause } from "../disk.ts";
import { writeAll } from "./atomic_write.ts";

/** Added to a file's name until it is whole. */
export const PARTIAL = ".partial";
const BUFFER_LENGTH = 1 << 18;

/**
 * A file that is written in pieces, and gets its name only when it is whole. Disposing of it before
 * that removes it. A pipe or a device is written directly.
 */
export class OutputFile {
  readonly #file: Deno.FsFile;
  readonly #target: string | undefined;
  #buffer = "";
  #closed = false;
  #whole = false;

  constructor(readonly path: string) {
    const exists = existsSync(path);
    if (!exists || Deno.statSync(path).isFile) {
      this.#target = exists ? Deno.realPathSync(path) : path;
    }
    this.#file = this.#explained(() =>
      this.#target === undefined
        ? Deno.openSync(path, { write: true })
        : Deno.openSync(this.#target + PARTIAL, { create: true, write: true, truncate: true })
    );
  }

  readonly write = (text: string): void => {
    this.#buffer += text;
    if (this.#buffer.length >= BUFFER_LENGTH) this.#flush();
  };

  /** Puts it on the disk, under its name. */
  finish(): void {
    this.#flush();
    const target = this.#target;
    this.#explained(() => {
      if (target !== undefined) this.#file.syncDataSync();
      this.#close();
      if (target !== undefined) Deno.renameSync(target + PARTIAL, target);
    });
    this.#whole = true;
  }

  [Symbol.dispose](): void {
    this.#close();
    if (this.#whole || this.#target === undefined) return;
    if (existsSync(this.#target + PARTIAL)) Deno.removeSync(this.#target + PARTIAL);
  }

  #close(): void {
    if (!this.#closed) this.#file.close();
    this.#closed = true;
  }

  #flush(): void {
    this.#explained(() => writeAll(this.#file, this.#buffer));
    this.#buffer = "";
  }

  #explained<T>(action: () => T): T {
    try {
      return action();
    } catch (error) {
      if (!isSystemError(error)) throw error;
      throw new Error(`Cannot write ${this.path}: ${systemCause(error)}.`);
    }
  }
}

/** Some files that are finished or given up together. */
export class OutputFiles<Name extends string> {
  readonly #files = new Map<Name, OutputFile>();

  constructor(names: readonly Name[], pathOf: (name: Name) => string) {
    try {
      for (const name of names) this.#files.set(name, new OutputFile(pathOf(name)));
    } catch (error) {
      this[Symbol.dispose]();
      throw error;
    }
  }

  readonly sinkOf = (name: Name): (text: string) => void => this.#files.get(name)!.write;

  finish(): void {
    for (const file of this.#files.values()) file.finish();
  }

  [Symbol.dispose](): void {
    for (const file of this.#files.values()) file[Symbol.dispose]();
  }
}
