// What Python answers: see py/oddsbones/api.py.

interface Figure {
  p: number;
  text: string;
  exact: string;
}

interface Odds {
  chance: Figure;
  outcomes: (Verdict & Omit<Figure, "exact">)[];
}

interface Preview {
  summary: string;
  notes: string[];
  dice: Need[];
  attempt: string | null;
  odds?: Odds;
  faces?: { label: string; tone: string }[];
  cell?: Record<string, number>;
  insights?: ({ label: string } & Figure)[];
  bySecret?: ({ value: number } & Figure)[];
  command?: Setup | null;
}

interface Retry {
  name: string;
  price: string;
  chance: Figure;
  options: { label: string; item: string }[];
  refusal: string;
  take: Settings;
  decline: Settings | null;
}

interface CloseCall {
  text: string;
  setting: string;
  value: Value;
  action: string;
}

interface Step extends Partial<Play> {
  retry: Retry | null;
  closeCall?: CloseCall | null;
  waivable?: boolean;
}

interface Series {
  p: number[];
  text: string[];
}

interface Spread {
  low: number[];
  high: number[];
  exactly: Series;
  atLeast: Series;
  atMost: Series;
  passing: boolean[] | null;
  test: string | null;
  chance: Figure | null;
  mean: string;
  deviation: string;
  percentiles: { rank: number; total: string }[];
  cut: { depth: number; text: string; p: number } | null;
}

interface Axis {
  name: string;
  label: string;
  low: number;
  high: number;
  usual: [number, number];
  options: string[];
}

interface Description {
  summary: string;
  axes: Axis[];
  measures: Record<string, string>;
  study: string[];
  difficulty: string;
}

interface Sweep {
  size: number;
  cells: (Figure | null)[];
  axes: { name: string; label: string; values: number[]; ticks: string[] }[];
}

interface Solution {
  axis: string;
  target: Figure;
  miss: string;
  rows: ({ label: string; nearest: boolean; setup: Setup } & Figure)[];
}

interface Comparison {
  columns: {
    summary: string;
    notes: string[];
    refusal?: string;
    chance?: Figure | null;
    outcomes?: (Verdict & Figure)[];
    totals?: Spread;
  }[];
  duels: { first: number; second: number; beats: Figure; ties: Figure; loses: Figure }[];
}

interface Finding {
  expected: number;
  pValue: number | null;
  finding: "few" | "fair" | "odd";
  title: string;
  words: string;
}

interface Replies {
  preview: Preview;
  step: Step;
  rank: { rows: ({ index: number; summary: string; attempt: string | null } & Figure)[] };
  spread: Spread;
  aim: { text: string };
  describe: Description;
  locate: Setup;
  sweep: Sweep;
  solve: Solution;
  compare: Comparison;
  fairness: { results: Finding[] };
}
