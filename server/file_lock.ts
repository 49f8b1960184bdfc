/** An exclusive lock on a file. The system holds it, so it ends with the process however that ends. */
export class FileLock {
  #file: Deno.FsFile | null;

  /** Makes the file if need be. Returns null if someone else has the lock. */
  static take(path: string, mode?: number): FileLock | null {
    const file = Deno.openSync(path, { create: true, write: true, mode });
    let locked = false;
    try {
      locked = file.tryLockSync(true);
    } finally {
      if (!locked) file.close();
    }
    return locked ? new FileLock(file) : null;
  }

  private constructor(file: Deno.FsFile) {
    this.#file = file;
  }

  release(): void {
    using file = this.#file;
    this.#file = null;
    // Closing is not enough: a child process that is just starting has a copy of the descriptor.
    file?.unlockSync();
  }
}
