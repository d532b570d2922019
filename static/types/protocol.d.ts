// Written by the build from py/oddsbones/protocol. Do not edit.
interface SettingOption { value: (number | string | boolean | null); label: string }
interface Setting { name: string; label: string; default: (number | string | boolean | null); start: (number | string | boolean | null); required: boolean; ruling: string; low?: number; high?: number; signed?: boolean; options?: SettingOption[] }
interface Stepper { type: "stepper"; setting: string }
interface Pips { type: "pips"; setting: string; pips: number }
interface Chips { type: "chips"; setting: string }
interface Rung { type: "rung"; name: string; low: number; high: number }
interface Gauge { type: "gauge"; label: string; advice: Record<string, string> }
interface Ladder { type: "ladder"; setting: string; rungs: Rung[]; gauge: (Gauge | null) }
interface Strip { type: "strip"; setting: string; title: string; cells: Record<string, string>; when: [string, (number | string | boolean | null)] }
interface Matrix { type: "matrix"; row: string; column: string; title: string; cells: number[][] }
interface Panel { type: "panel"; widgets: (Stepper | Pips | Chips | Ladder | Strip | Matrix)[]; fold: string }
interface Draw { type: "draw"; setting: string; kinds: string[]; counted: boolean; rival: boolean }
interface Check { id: string; game: string; title: string; settings: Record<string, Setting>; panels: Panel[]; draws: Draw[]; chart: ("bars" | "diverging"); difficulty: string; secret: (string | null); secondTry: string }
interface Topic { type: "topic"; title: string; text: string }
interface Section { type: "section"; kind: string; title: string; noun: string; style: ("rating" | "condition" | "track" | "name"); low: number; high: number; start: number; full: string; groups: string[]; suggestions: string[] }
interface Sheet { noun: string; sections: Section[] }
interface Game { id: string; title: string; shortTitle: string; credit: string; icon: string; hue: number; checks: Check[]; reference: Topic[]; sheet: (Sheet | null) }
interface SheetItem { id: string; kind: string; name: string; value: number; group: string }
interface OpenSetup { check: string; type: ("open"); settings: Record<string, (number | string | boolean | null)>; picks: Record<string, string[]> }
interface SetSettings { check: string; type: ("set"); settings: Record<string, (number | string | boolean | null)> }
interface PickItem { check: string; type: ("pick"); setting: string; item: string; picked: boolean }
interface ChooseRival { check: string; type: ("rival"); who: (string | null) }
interface Describe { check: string; type: ("describe"); label?: string; obstacle?: string }
interface PressButton { type: ("press"); button: string }
interface Aim { type: ("aim"); relation: (">=" | "<="); total: (number | string) }
interface ChooseRoller { game: string; type: ("choose"); who: (string | null) }
interface SetRuling { game: string; type: ("ruling"); name: string; value: (number | string | boolean | null) }
interface SetGauge { game: string; type: ("gauge"); rung: (number | null) }
interface Hide { check: string; type: ("hide"); later: boolean }
interface Reveal { check: string; type: ("reveal"); value: (number | null) }
interface AllowRetry { check: string; type: ("allow") }
interface RollDice { check: string; type: ("roll"); own: boolean }
interface EnterFaces { check: string; type: ("faces"); faces: number[] }
interface EraseFace { check: string; type: ("erase") }
interface CorrectDie { check: string; type: ("correct"); place: number; face: number }
interface TakeOffer { check: string; type: ("take"); offer: string; way: string; places: number[] }
interface Abandon { check: string; type: ("abandon") }
interface Group { sides: number; low: number; labels?: string[]; look?: string; label: string; faces: number[]; marks: string[]; places: number[] }
interface SheetChange { item: string; by: number; text: string }
interface Decision { offer: string; way: string; after: number; places: number[]; changes: SheetChange[] }
interface Verdict { name: string; degree: (number | string); label: string; detail: string; tone: string; passed: (boolean | null) }
interface Trial { p: number; passed: boolean }
interface Named { id: string; name: string }
interface Entry { check: string; settings: Record<string, (number | string | boolean | null)>; summary: string; throws: number[][]; groups: Group[]; decisions: Decision[]; verdict: (Verdict | null); reason: string; notes: string[]; changes: SheetChange[]; trial: (Trial | null); total: (number | string | null); id: string; place: number; time: number; game: string; title: string; character: (Named | null); rival: (Named | null); label: string; obstacle: string; source: ("rolled" | "physical"); rulings: Record<string, (number | string | boolean | null)>; picks: Record<string, SheetItem[]>; hidden: boolean; attempt: (string | null); struck: (("undone" | "replaced" | "abandoned") | null) }
interface RollAgain { type: ("again"); entry: Entry; own: boolean }
interface Strike { type: ("strike"); entry: Entry }
interface Undo { type: ("undo"); step: string }
interface Redo { type: ("redo"); step: string }
interface SaveSetup { check: string; type: ("save"); name: string; replace: boolean }
interface RollSaved { type: ("roll saved"); saved: string; own: boolean }
interface RemoveSaved { type: ("remove saved"); saved: string }
interface AddCharacter { game: string; type: ("add character"); name: string }
interface AddShared { type: ("add shared"); text: string }
interface AddSamples { game: string; type: ("add samples") }
interface CopyCharacter { character: string; type: ("copy character") }
interface RenameCharacter { character: string; type: ("rename character"); name: string }
interface RemoveCharacter { character: string; type: ("remove character") }
interface AddItem { character: string; type: ("add item"); kind: string; group: string; name: string }
interface RenameItem { character: string; type: ("rename item"); item: string; name: string }
interface SetItem { character: string; type: ("set item"); item: string; value: number }
interface RemoveItem { character: string; type: ("remove item"); item: string }
interface SetPins { type: ("pins"); pins: string[] }
interface RenameCampaign { type: ("rename campaign"); name: string }
interface DeleteCampaign { type: ("delete campaign"); deleted: boolean }
interface Nothing {  }
interface Row { collection: string; id: string; record: unknown }
interface LoadRequest { campaign: string; rows: Row[]; places: number }
interface Loaded { rows: Row[]; faults: string[] }
interface Command { id: string; time: number; device: string; revision: number; dice: Record<string, number[]>; action: (OpenSetup | SetSettings | PickItem | ChooseRival | Describe | PressButton | Aim | ChooseRoller | SetRuling | SetGauge | Hide | Reveal | AllowRetry | RollDice | EnterFaces | EraseFace | CorrectDie | TakeOffer | Abandon | RollAgain | Strike | Undo | Redo | SaveSetup | RollSaved | RemoveSaved | AddCharacter | AddShared | AddSamples | CopyCharacter | RenameCharacter | RemoveCharacter | AddItem | RenameItem | SetItem | RemoveItem | SetPins | RenameCampaign | DeleteCampaign) }
interface Seat { check: string; sheets?: string; latest?: boolean }
interface RunRequest { command: Command; seat: Seat }
interface LogWrite { place: number; entry: (Entry | null) }
interface Said { type: ("said"); text: string; problem?: boolean; undo?: string; redo?: string }
interface StepView { id: string; text: string }
interface ItemView { id: string; kind: string; name: string; value: number; group: string; usable: boolean }
interface Character { id: string; name: string; game: string; items: ItemView[] }
interface Need { sides: number; low: number; labels?: string[]; look?: string; count: number; prompt?: string }
interface Figure { p: number; text: string; exact: string }
interface Prospect { name: string; degree: (number | string); label: string; detail: string; tone: string; passed: (boolean | null); p: number; text: string; exact?: string }
interface Odds { chance: Figure; outcomes: Prospect[] }
interface FaceMeaning { label: string; tone: string }
interface NamedFigure { p: number; text: string; exact: string; label: string }
interface FigureAt { p: number; text: string; exact: string; value: number }
interface Correction { text: string; meaning: string }
interface Doubt { text: string; fixes: Correction[] }
interface Setup { check: string; settings: Record<string, (number | string | boolean | null)> }
interface Preview { summary: string; notes: string[]; dice: Need[]; odds?: Odds; faces?: FaceMeaning[]; cell?: Record<string, number>; insights?: NamedFigure[]; bySecret?: FigureAt[]; doubts?: Doubt[]; opens?: Setup }
interface Refused { message: string; field: (string | null); place: (number[] | null); fixes: Correction[] }
interface Ruling { name: string; value: (number | string | boolean | null) }
interface Way { id: string; label: string; changes: SheetChange[]; chance?: Figure; ruling?: Ruling }
interface DiceChoice { places: number[]; most: number }
interface Offer { id: string; by: ("player" | "master"); ways: Way[]; title?: string; price?: string; chance?: Figure; goal?: string; text?: string; due?: boolean; dice?: DiceChoice }
interface TrayView { entry: Entry; need: (Need | null); typed: number[]; past: boolean; odds: (Odds | null); offers: Offer[] }
interface SavedView { id: string; name: string; check: string; owner: string }
interface CheckView { check: string; settings: Record<string, (number | string | boolean | null)>; undo: (StepView | null); redo: (StepView | null); picks: Record<string, SheetItem[]>; party: Named[]; roller: (Character | null); rival: (Character | null); label: string; obstacle: string; name: string; gauge: (number | null); secret: (("hidden" | "later") | null); waiting: number; unnamed: boolean; barred: string; preview: (Preview | null); refused: (Refused | null); tray: (TrayView | null); saved: SavedView[] }
interface SheetsView { undo: (StepView | null); redo: (StepView | null); game: string; characters: Character[]; saved: SavedView[] }
interface View { undo: (StepView | null); redo: (StepView | null); name: string; revision: number; rulings: Record<string, Record<string, (number | string | boolean | null)>>; pins: string[]; unfinished: string[]; check: CheckView; sheets?: SheetsView; latest?: TrayView }
interface Effects { rows: Row[]; log: LogWrite[]; said: Said[]; went: (string | null); view: View }
interface Shortage { short: Need }
interface ViewRequest { seat: Seat }
interface AtCheck { check: string }
interface Candidate { p: number; text: string; exact: string; id: string; name: string; detail: string }
interface Ranking { rows: Candidate[] }
interface InvitationRequest { text: string }
interface Invitation { game: string; name: string; items: number }
interface ImportStart { version: number; records: Record<string, unknown> }
interface ImportLog { entries: unknown[] }
interface ImportedLog { entries: Entry[] }
interface ImportEnd { heads: Record<string, unknown> }
interface Imported { rows: Row[]; faults: string[]; name: string; contents: string[]; preferences: Record<string, (number | string | boolean | null)>; twin: (string | null); standing: ("new" | "same" | "older" | "newer" | "diverged") }
interface Series { p: number[]; text: string[] }
interface Percentile { rank: number; total: string }
interface Cut { depth: number; text: string; p: number }
interface Spread { low: (number | string)[]; high: (number | string)[]; exactly: Series; atLeast: Series; atMost: Series; passing: (boolean[] | null); test: (string | null); chance: (Figure | null); mean: string; deviation: string; percentiles: Percentile[]; cut: (Cut | null) }
interface About { subject: Setup }
interface AxisView { name: string; label: string; low: number; high: number; usual: number[]; options: string[]; signed: boolean }
interface Description { summary: string; axes: AxisView[]; measures: Record<string, string>; study: string[]; difficulty: string }
interface LocateQuestion { subject: Setup; turns: Record<string, number> }
interface Span { name: string; from: number; to: number }
interface SweepQuestion { subject: Setup; axes: Span[]; measure: string; start?: number }
interface SweptAxis { name: string; label: string; values: number[]; ticks: string[] }
interface Sweep { size: number; cells: (Figure | null)[]; axes: SweptAxis[] }
interface SolveQuestion { subject: Setup; axis?: string; percent?: string; match?: (Setup | null) }
interface SolutionRow { p: number; text: string; exact: string; label: string; nearest: boolean; setup: Setup }
interface Solution { axis: string; target: Figure; miss: string; rows: SolutionRow[] }
interface CompareQuestion { pins: Setup[] }
interface Column { summary: string; notes: string[]; refusal?: string; chance?: (Figure | null); outcomes?: Prospect[]; totals?: Spread }
interface Duel { first: number; second: number; beats: Figure; ties: Figure; loses: Figure }
interface Comparison { columns: Column[]; duels: Duel[] }
interface Tally { counts?: number[]; chances?: number[]; passes?: number }
interface FairnessQuestion { tallies: Tally[] }
interface Finding { expected: number; pValue: (number | null); finding: ("few" | "fair" | "odd"); title: string; words: string }
interface Findings { results: Finding[] }
type Value = (number | string | boolean | null);
type Settings = Record<string, (number | string | boolean | null)>;
type Picks = Record<string, SheetItem[]>;
type Stock = Record<string, number[]>;
type Action = (OpenSetup | SetSettings | PickItem | ChooseRival | Describe | PressButton | Aim | ChooseRoller | SetRuling | SetGauge | Hide | Reveal | AllowRetry | RollDice | EnterFaces | EraseFace | CorrectDie | TakeOffer | Abandon | RollAgain | Strike | Undo | Redo | SaveSetup | RollSaved | RemoveSaved | AddCharacter | AddShared | AddSamples | CopyCharacter | RenameCharacter | RemoveCharacter | AddItem | RenameItem | SetItem | RemoveItem | SetPins | RenameCampaign | DeleteCampaign);
type Widget = (Stepper | Pips | Chips | Ladder | Strip | Matrix);
interface Operations {
  "ping": { request: Nothing; reply: Nothing };
  "load": { request: LoadRequest; reply: Loaded };
  "run": { request: RunRequest; reply: (Effects | Shortage) };
  "view": { request: ViewRequest; reply: View };
  "rank": { request: AtCheck; reply: Ranking };
  "invitation": { request: InvitationRequest; reply: Invitation };
  "import start": { request: ImportStart; reply: Nothing };
  "import log": { request: ImportLog; reply: ImportedLog };
  "import end": { request: ImportEnd; reply: Imported };
  "preview": { request: Setup; reply: Preview };
  "spread": { request: Setup; reply: Spread };
  "describe": { request: About; reply: Description };
  "locate": { request: LocateQuestion; reply: Setup };
  "sweep": { request: SweepQuestion; reply: Sweep };
  "solve": { request: SolveQuestion; reply: Solution };
  "compare": { request: CompareQuestion; reply: Comparison };
  "fairness": { request: FairnessQuestion; reply: Findings };
}
