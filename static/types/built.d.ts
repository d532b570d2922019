/** What the build hands to the page. */
declare module "#built" {
  export const games: Game[];
  export const icons: Record<string, string>;
  export const runtime: string;
  export const pyscript: object;
  export const mainPy: string;
}
