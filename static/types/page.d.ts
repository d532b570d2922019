type View = unknown;

/** One check's screen, as this tab has it set up. */
interface Desk {
  check: Check;
  settings: Settings;
  picks: Picks;
  rival: string | null;
  label: string;
  obstacle: string;
  play: Play | null;
  /** The place of the physical die that the next face tapped will replace. */
  correcting: number | null;
  /** Roll was tapped before the engine was ready. */
  waiting: boolean;
}

/** What the set-up widgets edit: a desk, or the lab's subject. */
interface Form {
  check: Check;
  settings: Settings;
  set(changes: Settings): void;
  rule(name: string, value: Value): void;
  cell?: Record<string, number>;
  extras?(widget: Widget & { setting: string }): Extras;
  besideRuling?(ruling: Setting): View;
}

/** What the table adds to one number's widget. */
interface Extras {
  instead?: View;
  picker?: View;
  tools?: View;
  caption?: View;
  ownRung?: number | null;
}

interface Page {
  title: string;
  hue: number;
  body: View;
  /** Drawn with no navigation. */
  bare?: boolean;
}

/** The values of one setting that a sweep covers. */
interface Span {
  name: string;
  from: number;
  to: number;
}

type Contender = Comparison["columns"][number] & { name: string; check: string };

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
  picture: View;
  /** The point under a finger, as an index from 0 to `count`. */
  locate(x: number, y: number): number;
  highlight(index: number): View;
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
