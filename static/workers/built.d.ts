/** What the build hands to the workers. */
declare module "#built" {
  export const lock: import("pyodide").Lockfile;
  export const sizes: Record<string, number>;
  export const precache: Record<string, string>;
  export const version: string;
}
