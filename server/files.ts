/** Where the program's other files are, whether it runs from source or from the bundle. */
const FROM_SOURCE = import.meta.url.endsWith(".ts");

export const ARENA_WORKER: URL = new URL(
  FROM_SOURCE ? "./arenas/worker.ts" : "./arena_worker.js",
  import.meta.url,
);

export const STORE_WORKER: URL = new URL(
  FROM_SOURCE ? "./store/worker.ts" : "./store_worker.js",
  import.meta.url,
);

export const RECORDING_WORKER: URL = new URL(
  FROM_SOURCE ? "./recordings/worker.ts" : "./recording_worker.js",
  import.meta.url,
);

export const KERNEL_HELPER: URL = new URL(
  FROM_SOURCE ? "./threads/helper.ts" : "./kernel_helper.js",
  import.meta.url,
);

export const LAB_WORKER: URL = new URL(
  FROM_SOURCE ? "./lab/worker.ts" : "./lab_worker.js",
  import.meta.url,
);

export const PAGE_FOLDER: URL = new URL(
  FROM_SOURCE ? "../dist/public/" : "../public/",
  import.meta.url,
);

/** The static site, which a server also offers at this path below its page. */
export const SITE_FOLDER: URL = new URL("static/", PAGE_FOLDER);
