// What a game declares: see py/oddsbones/catalogue.py.

type Value = number | string | boolean | null;
type Settings = Record<string, Value>;

interface Setting {
  name: string;
  label: string;
  default: Value;
  start: Value;
  required: boolean;
  ruling: string;
  low?: number;
  high?: number;
  signed?: boolean;
  options?: { value: Value; label: string }[];
}

interface Rung {
  name: string;
  low: number;
  high: number;
}
interface Ladder {
  type: "ladder";
  setting: string;
  rungs: Rung[];
  gauge: { label: string; advice: Record<string, string> } | null;
}
interface Strip {
  type: "strip";
  setting: string;
  title: string;
  cells: Record<string, string>;
  when: [string, Value];
}
interface Matrix {
  type: "matrix";
  row: string;
  column: string;
  title: string;
  cells: number[][];
}
type Widget =
  | { type: "stepper" | "chips"; setting: string }
  | { type: "pips"; setting: string; pips: number }
  | Ladder
  | Strip
  | Matrix;

interface Draw {
  setting: string;
  kinds: string[];
  counted: boolean;
  rival: boolean;
}

interface Check {
  id: string;
  game: string;
  title: string;
  settings: Record<string, Setting>;
  panels: { widgets: Widget[]; fold: string }[];
  draws: Draw[];
  chart: "bars" | "diverging";
  difficulty: string;
  secret: string | null;
  secondTry: string;
}

interface Section {
  kind: string;
  title: string;
  noun: string;
  style: "rating" | "condition" | "track" | "name";
  low: number;
  high: number;
  start: number;
  full: string;
  groups: string[];
  suggestions: string[];
}

interface Sheet {
  noun: string;
  sections: Section[];
  samples: Record<string, Item[]>;
  starter: Item[];
}

interface Game {
  id: string;
  title: string;
  shortTitle: string;
  credit: string;
  icon: string;
  hue: number;
  checks: Check[];
  reference: { title: string; text: string }[];
  sheet: Sheet | null;
}

interface Setup {
  check: string;
  settings: Settings;
}
