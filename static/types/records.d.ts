// What is stored: see docs/storage.md.

interface Item {
  id: string;
  kind: string;
  name: string;
  value: number;
  group: string;
}

interface Character {
  id: string;
  game: string;
  name: string;
  items: Item[];
}

/** The items that fill each setting. */
type Picks = Record<string, Item[]>;

interface Change {
  item: string;
  by: number;
  text: string;
}

interface Verdict {
  name: string;
  degree: number;
  label: string;
  detail: string;
  tone: string;
  /** Null for a plain total, and while a DC is hidden. */
  passed: boolean | null;
}

interface DieKind {
  sides: number;
  low: number;
}

interface Group extends DieKind {
  label: string;
  faces: number[];
  marks: string[];
  /** Each die's position among all the faces thrown. */
  places: number[];
}

interface Need extends DieKind {
  count: number;
  prompt?: string;
}

/** A log entry or, while it has a `need`, a check in progress. */
interface Entry extends Setup {
  id: string;
  revision: number;
  time: number;
  game: string;
  title: string;
  character: { id: string; name: string } | null;
  label: string;
  obstacle: string;
  source: "rolled" | "physical";
  rulings: Settings;
  picks: Picks;
  summary: string;
  throws: number[][];
  groups: Group[];
  verdict: Verdict | null;
  reason: string;
  notes: string[];
  changes: Change[];
  payments: string[];
  waived: boolean;
  hidden: boolean;
  attempt: string | null;
  trial: { p: number; passed: boolean } | null;
  total: number | null;
  struck: "undone" | "replaced" | "abandoned" | null;
}

interface Play extends Entry {
  need?: Need;
  odds?: Odds | null;
  /** The faces tapped in so far for the next throw. */
  typed?: number[];
  /** The logged entry that this continues or corrects, and what it did to the character. */
  amends?: { id: string; changes: Change[] };
}

interface Saved extends Setup {
  id: string;
  name: string;
  who: string | null;
  rival: string | null;
  picks: Picks;
}

/** One fact about the table: a preference, a ruling, a hidden DC and so on. */
interface Fact {
  id: string;
  value: unknown;
}

interface Secret {
  value: number | null;
  entries: string[];
}

interface Records {
  characters: Character;
  saved: Saved;
  log: Entry;
  open: Play;
  facts: Fact;
}
type StoreName = keyof Records;
type Everything = { [Name in StoreName]: Records[Name][] };

interface Transaction {
  get<Name extends StoreName>(store: Name, id: string): Promise<Records[Name] | undefined>;
  put<Name extends StoreName>(store: Name, record: Records[Name]): void;
  remove(store: StoreName, id: string): void;
}
