/** What the build hands to the service worker. */
declare module "#built" {
  /** Every file of the site, with its hash if it must match one. */
  export const precache: Record<string, string>;
  export const version: string;
}
