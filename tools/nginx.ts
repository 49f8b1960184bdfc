import { findProgram, isFile, type Provided, provideProgram } from "./programs.ts";

/** Debian puts it here, which is on root's PATH only. */
const DEBIAN_PATH = "/usr/sbin/nginx";

/** Finds nginx for the tests, and installs it if it runs as root with apt. */
export function provideNginx(): Promise<Provided> {
  return provideProgram({
    variable: "HOIK_NGINX",
    debianPackage: "nginx",
    find: () => findProgram("nginx") ?? [DEBIAN_PATH].find(isFile),
    wanted: "nginx",
  });
}
