type Whole = Tick["value"];
type Reading = NonNullable<CompareQuestion["reading"]>;

/** A number as the screen prints it, and as a spreadsheet should hold it. */
interface Amount {
  text: string;
  value: Whole;
}

type TableCell = string | Amount | Figure | null;

/** One table of an answer. The screen, the spreadsheet and the image are all made from it. */
interface ReportSection {
  title: string;
  /** Each says what the figures under it are. */
  headings: string[];
  rows: TableCell[][];
  notes?: string[];
  /** Drawn from the rows, which then fold away. */
  chart?: Chart;
  /** Names the fold, so that it stays open when the title changes. */
  fold?: string;
  /** The rows laid out as a grid. */
  grid?(): Rows;
  /** Columns for a spreadsheet that joins several such tables; the title says them elsewhere. */
  context?: Record<string, string | number>;
  /** Columns after a spreadsheet's figures, which name what they are of. */
  about?: Record<string, string>;
}

interface LabReport {
  title: string;
  lead: string;
  sections: ReportSection[];
}
