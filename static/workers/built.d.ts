/** What the build hands to the workers. */
declare module "#built" {
  export const lock: import("pyodide").Lockfile;
  /** The sizes of the large files, by their paths from the interpreter. */
  export const downloads: Record<string, number>;
  export const runtime: string;
  export const precache: Record<string, string>;
  export const version: string;
}
