type Markup = unknown;

/** What one transaction stores. One that `migrates` also empties the stores of version 1. */
interface Writes {
  rows: StoredRow[];
  log: LogWrite[];
  migrates?: boolean;
}

/**
 * A command in the outbox. `kept`: it is in local storage. `ran`: Python has run it. `told`: its
 * messages have been shown.
 */
interface QueuedCommand {
  campaign: string;
  command: Command;
  kept: boolean;
  ran?: boolean;
  told?: boolean;
  /** `id` is the one that the game master's device gave it, at a shared table. */
  settle?(effects: Effects | undefined, id?: string): void;
  refuse?(problem: Error): void;
}

/** What the set-up widgets edit: a check's set-up, or the lab's subject. */
interface Form {
  check: Check;
  settings: Settings;
  set(changes: Settings): void;
  rule(name: string, value: Value): void;
  cell?: Record<string, number>;
  blanks?: Record<string, string>;
  extras?(widget: Widget & { setting: string }): Extras;
  besideRuling?(ruling: Setting): Markup;
}

/** What a check's screen adds to one number's widget. */
interface Extras {
  instead?: Markup;
  picker?: Markup;
  tools?: Markup;
  caption?: Markup;
  ownRung?: number | null;
}

interface Page {
  title: string;
  hue: number;
  body: Markup;
  /** Drawn with no navigation. */
  bare?: boolean;
  /** What it needs in its view. The check is the last one, unless it says otherwise. */
  seat?: Partial<Seat>;
}

interface Notice {
  text: string;
  problem: boolean;
  action?: { label: string; run(): void };
}

interface Work {
  signal?: AbortSignal;
  onProgress?(done: number): void;
}

interface Query<Result> {
  /** The latest result, which is for an older question while `pending`. */
  value?: Result;
  error?: Error;
  pending: boolean;
  /** Pending for long enough to show progress. */
  slow: boolean;
  progress: number;
  cancelled: boolean;
  cancel(): void;
  resume(): void;
}

type Rows = (string | number)[][];

interface Drawing {
  height: number;
  picture: Markup;
  /** The point under a finger, as an index from 0 to `count`, or −1 beside the plot. */
  locate(x: number, y: number): number;
  highlight(index: number): Markup;
}

interface Chart {
  label: string;
  /** Drawn again only when one of these changes. */
  data: unknown[];
  count: number;
  /** How far the up arrow moves, in a grid. */
  stride?: number;
  draw(width: number): Drawing;
  read(index: number): string;
  hint?: string;
  pick?(index: number): void;
}
