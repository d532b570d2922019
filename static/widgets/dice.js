// One die, flat or solid. Each mark has its own shape as well as its own colour.

import { html, nothing, svg } from "lit-html";
import { dieName, plural, range } from "../text.js";
import { faceName, inkOn, MARKS, marksIn, materialOf, printOn } from "./dice/faces.js";

const MOST_KINDS_SUMMARISED = 40;

const SQUARE = "M17 7h30q10 0 10 10v30q0 10-10 10H17Q7 57 7 47V17Q7 7 17 7Z";
const ROUND = "M21 5h22l16 16v22L43 59H21L5 43V21Z";
/** Outline, the faces in shade, and the height and size of the print. @type {Record<number, [string, string, number, number]>} */
const SHAPES = {
  4: ["M32 4 62 56H2Z", "M2 56l3-5h54l3 5Z", 37, 0.46],
  6: [SQUARE, "M7 43q0 10 10 10h30q10 0 10-10v4q0 10-10 10H17Q7 57 7 47Z", 30.5, 0.72],
  8: ["M32 2 58 17v30L32 62 6 47V17Z", "M32 2 58 17v30ZM6 47h52L32 62ZM32 2 6 47V17Z", 32, 0.47],
  10: [
    "M32 2 60 27v12L32 62 4 39V27Z",
    "M32 2 60 27v12L32 62 4 39V27ZM32 2 12 39 32 52 52 39Z",
    32,
    0.46,
  ],
  12: [
    "M32 2 50 8 61 23V41L50 56 32 62 14 56 3 41V23L14 8Z",
    "M32 2 50 8 61 23V41L50 56 32 62 14 56 3 41V23L14 8ZM32 9 10 25 18 51H46L54 25Z",
    32,
    0.52,
  ],
  20: ["M32 2 58 17v30L32 62 6 47V17Z", "M32 2 58 17v30L32 62 6 47V17ZM32 7 10 46H54Z", 34, 0.4],
};
const TENS = { sides: 10, low: 1, look: "tens", labels: range(0, 9).map((digit) => `${digit}0`) };
const UNITS = { sides: 10, low: 1, labels: range(0, 9).map(String) };

/** @param {import("./dice/faces.js").Print} print */
const printed = ({ text, path, x, y, size }) =>
  text
    ? svg`<text x=${x} y=${y} font-size=${size}>${text}</text>`
    : svg`<path d=${path} transform="translate(${x} ${y}) scale(${size})"/>`;

/** @param {string} marks */
function badges(marks) {
  const worn = marksIn(marks).filter((mark) => MARKS[mark].badge);
  return svg`${marks.includes("dropped") ? svg`<path class="strike" d="M8 56 56 8"/>` : nothing}${worn.map(
    (mark, index) =>
      svg`<g class="badge ${mark}" transform="translate(55 ${9 + 18 * index})"><g><circle r="9.5"/><path d=${MARKS[mark].badge}/></g></g>`,
  )}`;
}

/**
 * @param {Die} kind
 * @param {number | null} face null for a die that is not yet thrown
 */
export function die(kind, face, marks = "plain", source = 0) {
  const [outline, shaded, middle, size] = SHAPES[kind.sides < 4 ? 6 : kind.sides] ?? [
    ROUND,
    "",
    32,
    0.6,
  ];
  const material = materialOf(kind, marks, source);
  const colours = `--face: oklch(${material[0]} ${material[1]} ${material[2] ?? "var(--hue)"}); --spots: ${inkOn(material)}`;
  const name = dieName(kind);
  const prints =
    face === null
      ? [{ text: name, x: 0, y: 0, size: Math.min(15, 44 / name.length) / size }]
      : printOn(kind, face);
  return html`<svg class="die ${face === null ? "ghost" : marksIn(marks).join(" ")}" style=${colours} viewBox="0 0 64 64" aria-hidden="true">
    <path class="body" d=${outline}/><path class="shaded" d=${shaded}/>
    <g class="print" transform="translate(32 ${middle}) scale(${size})">${prints.map(printed)}</g>${badges(marks)}
  </svg>`;
}

/** @param {Die} kind */
export const isPercentile = ({ sides, low, labels }) => sides === 100 && low === 1 && !labels;

/**
 * For a <dice-stage> to paint. A d% is its pair of d10.
 * @param {import("./dice/stage.js").Shown} shown
 */
export function solidDie(shown) {
  const {
    kind: { sides, low, labels, look },
    face,
    marks = "",
  } = shown;
  const pair = () => [
    { ...shown, kind: TENS, face: face && (Math.floor(face / 10) % 10) + 1 },
    { ...shown, kind: UNITS, face: face && (face % 10) + 1 },
  ];
  const solids = isPercentile(shown.kind)
    ? pair()
    : [{ ...shown, kind: { sides, low, labels, look } }];
  return html`<span class="die solid ${face === null ? "ghost" : marksIn(marks).join(" ")}" aria-hidden="true">${solids.map(
    (each) => html`<span><canvas width="0" height="0" .shows=${each}></canvas></span>`,
  )}${!marksIn(marks).some((mark) => MARKS[mark].badge || mark === "dropped") ? nothing : html`<svg viewBox="0 0 64 64">${badges(marks)}</svg>`}</span>`;
}

/** @type {(kind: Die, face: number, marks: string) => string} */
export const inWords = (kind, face, marks) =>
  [faceName(kind, face), ...marksIn(marks).map((mark) => MARKS[mark].word)].join(", ");

/** One die for each face and mark, with its count. @param {Group} group */
function heaps(group) {
  /** @type {Map<string, { face: number, marks: string, count: number }>} */
  const kinds = new Map();
  for (const [index, face] of group.faces.entries()) {
    const marks = group.marks[index];
    const kind = kinds.get(`${face} ${marks}`) ?? { face, marks, count: 0 };
    kinds.set(`${face} ${marks}`, { ...kind, count: kind.count + 1 });
  }
  const sorted = [...kinds.values()].sort((a, b) => b.face - a.face);
  const rest = sorted.slice(MOST_KINDS_SUMMARISED).reduce((sum, { count }) => sum + count, 0);
  return html`${sorted.slice(0, MOST_KINDS_SUMMARISED).map(
    ({ face, marks, count }) =>
      html`<span class="heap" role="img" aria-label="${count} × ${inWords(group, face, marks)}">
        ${die(group, face, marks)}<b>×${count}</b></span>`,
  )}${rest ? html`<span class="heap">and ${plural(rest, "lower die", "lower dice")}</span>` : nothing}`;
}

/**
 * Flat, and in the order thrown.
 * @param {Group} group
 * @param {{ summarised?: boolean }} [how]
 */
export function thrownDice(group, { summarised } = {}) {
  if (summarised) return heaps(group);
  return group.faces.map((face, index) => {
    const marks = group.marks[index];
    return html`<span class="spot" role="img" aria-label=${inWords(group, face, marks)}>${die(group, face, marks)}</span>`;
  });
}

/** @param {Group[]} groups */
export const countDice = (groups) => groups.reduce((sum, { faces }) => sum + faces.length, 0);
