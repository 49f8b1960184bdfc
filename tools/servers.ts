import { findProgram, isFile, type Provided, provideProgram } from "./programs.ts";

/** Finds a server for the tests, and installs its Debian package if it runs as root with apt. */
export function provideServer(name: string, variable: string): Promise<Provided> {
  // Debian puts most servers in a folder that is on root's PATH only.
  const find = () => findProgram(name) ?? [`/usr/sbin/${name}`].find(isFile);
  return provideProgram({ variable, debianPackage: name, find, wanted: name });
}
