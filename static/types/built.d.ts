/** What the build hands to the page, and to Python's workers. */
declare module "#built" {
  export const formatVersion: number;
  export const games: Game[];
  /** Each check as it first opens, for the tray to show before the engine is up. */
  export const openings: Record<string, Pick<Preview, "dice" | "summary"> & { settings: Settings }>;
  export const icons: Record<string, string>;
  export const runtime: string;
  export const warmPy: string;
  export const lock: import("pyodide").Lockfile;
  /** The large files, with their paths from the workers' scripts. */
  export const downloads: Record<
    "program" | "library" | "application",
    { path: string; bytes: number }
  >;
}

/** Apart from the rest, so that the script that starts the engine stays small. */
declare module "#pyscript" {
  export const runtime: string;
  export const pyscript: { plugins: string[] };
  export const mainPy: string;
}
