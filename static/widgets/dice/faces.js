// What is printed on a die and what it is made of, for the flat dice and the solid ones alike.

import { numeral } from "../../text.js";

/** Lettering or a filled path, in a square from −32 to 32. @typedef {{ text?: string, path?: string, x: number, y: number, size: number }} Print */
/** Lightness, chroma and hue in OKLCH. A hue of null is the screen's own. @typedef {[number, number, number | null]} Material */

/** @type {(x: number, y: number, r: number) => string} */
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]].map(
  (spots) =>
    spots
      .map((spot) =>
        disc(16 * (spot % 3) - 16, 16 * Math.floor(spot / 3) - 16, spots.length > 1 ? 6.2 : 8.5),
      )
      .join(""),
);
const RING = disc(0, 0, 27) + disc(0, 0, 22);
const MOST_LINES = 3;
const MINUS = "M-20-5h40v10h-40Z";

/** A face whose label is made of these words shows them as symbols. @type {Record<string, string>} */
const SYMBOLS = {
  success: "M0-26Q4-4 26 0Q4 4 0 26Q-4 4-26 0Q-4-4 0-26Z",
  advantage: "M0-22 23 4V20L0-2-23 20V4Z",
  triumph: `${RING}M0-19Q3-3 19 0Q3 3 0 19Q-3 3-19 0Q-3-3 0-19Z`,
  failure: "M-21-13-13-21 0-8 13-21 21-13 8 0 21 13 13 21 0 8-13 21-21 13-8 0Z",
  threat: "M-24-18H24L0 24ZM-9-9 0 7 9-9Z",
  despair: `${RING}M-14-9-9-14 0-5 9-14 14-9 5 0 14 9 9 14 0 5-9 14-14 9-5 0Z`,
  sword: "M0-28 6-20V8H15V14H4V27H-4V14H-15V8H-6V-20Z",
  shield: "M0-25 21-18V0Q21 17 0 26Q-21 17-21 0V-18Z",
  skull: `M-12 24V14A22 21 0 1 1 12 14V24Z${disc(-9, -2, 6)}${disc(9, -2, 6)}`,
  star: "M0-26 7.5-9 26-7 12 5 16 23 0 13.5-16 23-12 5-26-7-7.5-9Z",
  heart: "M0 23-20 2A13 13 0 0 1 0-14 13 13 0 0 1 20 2Z",
  "+": "M-20-5h15v-15h10v15h15v10h-15v15h-10v-15h-15Z",
  "−": MINUS,
};

/** @type {Record<string, Material>} */
const LOOKS = {
  tens: [0.8, 0.12, null],
  hunger: [0.47, 0.18, 22],
  hope: [0.87, 0.14, 90],
  fear: [0.4, 0.14, 300],
  wild: [0.52, 0.18, 30],
  base: [0.87, 0.13, 95],
  skill: [0.5, 0.12, 150],
  gear: [0.32, 0.01, 260],
  action: [0.82, 0.1, null],
  fate: [0.86, 0.07, null],
  boost: [0.85, 0.08, 225],
  ability: [0.53, 0.14, 148],
  proficiency: [0.88, 0.16, 96],
  setback: [0.3, 0.01, 280],
  difficulty: [0.44, 0.16, 305],
  challenge: [0.49, 0.19, 25],
};
/** @type {Material} */
const IVORY = [0.95, 0.025, 88];
/** @type {Material} */
const GOLD = [0.86, 0.145, 86];
/** @type {Material} */
const STONE = [0.7, 0.015, 80];
/** A pool's dice take turns at these, by where they come from. @type {Material[]} */
const SOURCES = [IVORY, [0.8, 0.12, null], [0.5, 0.13, null], [0.34, 0.03, null]];

/** `word` is for screen readers, and dice are sorted by `rank`. @type {Record<string, { word: string, rank: number, badge?: string, material?: Material }>} */
export const MARKS = {
  top: {
    word: "best",
    rank: 2,
    material: GOLD,
    badge: "M0-5.5 1.6-1.9 5.4-1.6 2.5.9 3.4 4.7 0 2.7-3.4 4.7-2.5.9-5.4-1.6-1.6-1.9Z",
  },
  hit: { word: "hit", rank: 1, badge: "M-4.5 0l3 3.5 6-7" },
  exploded: {
    word: "exploded",
    rank: 0,
    material: GOLD,
    badge: "M0-5v10M-4.4-2.5l8.8 5m-8.8 0 8.8-5",
  },
  bounded: { word: "held to a bound", rank: 0, badge: "M-4-2.5h8m-8 5h8" },
  miss: { word: "miss", rank: -1, material: STONE },
  low: { word: "worst", rank: -2, material: [0.5, 0.17, 20], badge: "M-4.5-3h9L0 5Z" },
  rerolled: {
    word: "rerolled",
    rank: -4,
    material: STONE,
    badge: "M4 1.5A4.2 4.2 0 1 1 3.5-2.5M4.5-5.5v3.5H1",
  },
  dropped: { word: "dropped", rank: -4, material: STONE },
};

/** @param {string} marks */
export const marksIn = (marks) => marks.split(" ").filter((mark) => Object.hasOwn(MARKS, mark));

/** A game's own dice keep their colour, and show their marks by shape alone. @param {Die} kind */
export function materialOf({ look = "" }, marks = "", source = 0) {
  if (Object.hasOwn(LOOKS, look)) return LOOKS[look];
  const marked = marksIn(marks).findLast((mark) => MARKS[mark].material);
  return MARKS[marked ?? ""]?.material ?? SOURCES[source % SOURCES.length];
}

/** @param {Material} material */
export const inkOn = ([lightness]) => (lightness > 0.6 ? "#221c26" : "#fffaf0");

/** @type {(kind: Die, face: number) => string} */
export const labelOf = ({ labels, low }, face) =>
  labels?.[face - low] ?? (low === -1 ? ["−", "", "+"][face + 1] : null) ?? numeral(face);

/** @type {(kind: Die, face: number) => string} */
export const faceName = (kind, face) =>
  kind.labels ? labelOf(kind, face) || "blank" : numeral(face);

/** @type {(kind: Die, face: number) => Print[]} */
export function printOn(kind, face) {
  const { sides, low, labels } = kind;
  if (sides === 6 && low === 1 && !labels && PIPS[face - 1]) {
    return [{ path: PIPS[face - 1], x: 0, y: 0, size: 1 }];
  }
  const text = labelOf(kind, face);
  if (!text) return [];
  const words = text.toLowerCase().split(/[\s,]+/);
  if (words.length < 3 && words.every((word) => Object.hasOwn(SYMBOLS, word))) {
    if (words.length === 1) return [{ path: SYMBOLS[words[0]], x: 0, y: 0, size: 0.95 }];
    return words.map((word, at) => ({
      path: SYMBOLS[word],
      x: at ? 14 : -14,
      y: at ? 6 : -6,
      size: 0.58,
    }));
  }
  const lines = text.split(/\s+/);
  if (lines.length > 1 && lines.length <= MOST_LINES && text.length > 4) {
    const height = 60 / lines.length;
    return lines.map((line, at) => lettering(line, height * (at + 0.5) - 30, height));
  }
  const turnable = sides > 8 && (text === "6" || text === "9");
  return [lettering(text, 0, 54), ...(turnable ? [{ path: MINUS, x: 0, y: 26, size: 0.5 }] : [])];
}

/** @type {(text: string, y: number, tallest: number) => Print} */
function lettering(text, y, tallest) {
  const letters = [...text];
  const short = letters.length > 8 ? `${letters.slice(0, 7).join("")}…` : text;
  return { text: short, x: 0, y, size: Math.min(tallest, 92 / Math.min(letters.length, 8)) };
}
