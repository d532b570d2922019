// Drawn dice. Each mark has its own shape as well as its own colour.

import { html, nothing, svg } from "lit-html";
import { dieName, numeral, plural, range } from "../text.js";

export const MOST_DICE_DRAWN = 60;
const MOST_KINDS_SUMMARISED = 40;

const SQUARE = "M17 7h30q10 0 10 10v30q0 10-10 10H17Q7 57 7 47V17Q7 7 17 7Z";
const ROUND = "M21 5h22l16 16v22L43 59H21L5 43V21Z";
/** Outline, facets, and the height of the number. @type {Record<number, [string, string, number]>} */
const SHAPES = {
  4: ["M32 5 61 56H3Z", "", 41],
  6: [SQUARE, "", 33],
  8: ["M32 2 61 32 32 62 3 32Z", "", 33],
  10: ["M32 2 60 27v12L32 62 4 39V27Z", "M32 2 52 39 32 52 12 39ZM4 39h8m40 0h8M32 52v10", 34],
  12: ["M32 3 61 24 50 59H14L3 24Z", "", 35],
  20: ["M32 2 58 17v30L32 62 6 47V17Z", "M32 2v7M6 47l6-3m46 3-6-3M32 9 52 44H12Z", 35],
};
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @type {Record<string, { word: string, badge?: string }>} */
const MARKS = {
  hit: { word: "hit", badge: "M-4.5 0l3 3.5 6-7" },
  top: {
    word: "best",
    badge: "M0-5.5 1.6-1.9 5.4-1.6 2.5.9 3.4 4.7 0 2.7-3.4 4.7-2.5.9-5.4-1.6-1.6-1.9Z",
  },
  low: { word: "worst", badge: "M-4.5-3h9L0 5Z" },
  exploded: { word: "exploded", badge: "M0-5v10M-4.4-2.5l8.8 5m-8.8 0 8.8-5" },
  rerolled: { word: "rerolled", badge: "M4 1.5A4.2 4.2 0 1 1 3.5-2.5M4.5-5.5v3.5H1" },
  bounded: { word: "held to a bound", badge: "M-4-2.5h8m-8 5h8" },
  dropped: { word: "dropped" },
  miss: { word: "miss" },
};

/** @param {string} marks */
const known = (marks) => marks.split(" ").filter((mark) => Object.hasOwn(MARKS, mark));

/**
 * @param {Die} kind
 * @param {number} face
 * @param {number} middle
 */
function faceOf({ sides, low }, face, middle) {
  if (sides === 6 && low === 1 && PIPS[face - 1]) {
    return PIPS[face - 1].map(
      (spot) =>
        svg`<circle class="pip" cx=${20 + 12 * (spot % 3)} cy=${20 + 12 * Math.floor(spot / 3)} r="4.7"/>`,
    );
  }
  const text = (low === -1 ? ["−", "", "+"][face + 1] : null) ?? numeral(face);
  const size = low === 1 ? Math.min(sides === 20 ? 19 : 25, 76 / text.length) : 40;
  return svg`<text x="32" y=${middle} font-size=${size}>${text}</text>`;
}

/**
 * @param {Die} kind
 * @param {number | null} face null for a die that is not yet thrown
 */
export function die(kind, face, marks = "plain") {
  const [outline, facets, middle] = SHAPES[kind.low === 1 ? kind.sides : 6] ?? [ROUND, "", 33];
  const badges = known(marks).filter((mark) => MARKS[mark].badge);
  return html`<svg class="die ${face === null ? "ghost" : known(marks).join(" ")}" viewBox="0 0 64 64" aria-hidden="true">
    <path class="body" d=${outline}/><path class="facets" d=${facets}/>
    ${face === null ? svg`<text x="32" y=${middle} font-size=${Math.min(14, 70 / dieName(kind).length)}>${dieName(kind)}</text>` : faceOf(kind, face, middle)}
    ${marks.includes("dropped") ? svg`<path class="strike" d="M8 56 56 8"/>` : nothing}
    ${badges.map(
      (mark, index) =>
        svg`<g class="badge ${mark}" transform="translate(54 ${10 + 21 * index})"><circle r="9.5"/><path d=${MARKS[mark].badge}/></g>`,
    )}
  </svg>`;
}

/**
 * @param {number} face
 * @param {string} marks
 */
const inWords = (face, marks) =>
  [numeral(face), ...known(marks).map((mark) => MARKS[mark].word)].join(", ");

/** One die for each face and mark, with its count. @param {Group} group */
function summary(group) {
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
      html`<span class="heap" role="img" aria-label="${count} × ${inWords(face, marks)}">
        ${die(group, face, marks)}<b>×${count}</b></span>`,
  )}${rest ? html`<span class="heap">and ${plural(rest, "lower die", "lower dice")}</span>` : nothing}`;
}

/**
 * @param {Group} group
 * @param {{ summarised?: boolean, chosen?: number | null, correct?: (place: number) => void }} [how]
 */
export function thrownDice(group, { summarised, chosen, correct } = {}) {
  if (summarised) return summary(group);
  return group.faces.map((face, index) => {
    const [marks, place] = [group.marks[index], group.places[index]];
    const drawn = die(group, face, marks);
    if (!correct)
      return html`<span class="spot" role="img" aria-label=${inWords(face, marks)}>${drawn}</span>`;
    return html`<button type="button" class="spot" aria-pressed=${place === chosen}
      aria-label="Correct die ${place + 1}: ${inWords(face, marks)}" @click=${() => correct(place)}>${drawn}</button>`;
  });
}

/** @param {Need} need */
export function waitingDice(need, summarised = need.count > MOST_DICE_DRAWN) {
  if (summarised) return html`<span class="heap">${die(need, null)}<b>×${need.count}</b></span>`;
  return range(1, need.count).map(() => html`<span class="spot">${die(need, null)}</span>`);
}

/** @param {Group[]} groups */
export const countDice = (groups) => groups.reduce((sum, { faces }) => sum + faces.length, 0);
