// Dice laid out on the felt: the pool before a throw, and the sorted dice after it.

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { dieName, range } from "../../text.js";
import { icon } from "../controls.js";
import { countDice, die, inWords, isPercentile, solidDie, thrownDice } from "../dice.js";
import { MARKS, marksIn } from "./faces.js";
import "./stage.js";

const MOST_SOLID = 30;
const MOST_DRAWN = 60;
const MOST_HEAPS = 12;
/** A die's place and the gap beside it, and the gap between two throws, in widths of a die. */
const [PITCH, PARTING] = [1.1, 0.4];
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * What a tap on a die does, if anything.
 * @typedef {{ verb: string, sign: string, pressed: boolean, run(): void }} Touch
 */
/**
 * `id` names the roll. The dice of one that is `fresh` fall in; `real` ones stay as they were
 * entered. `restless` dice tumble while they wait.
 * @typedef {{ id?: string, thrown?: Group[], waiting?: Need[], fresh?: boolean, real?: boolean,
 *   restless?: boolean, captioned?: boolean, touch?(place: number): Touch | undefined }} Scene
 */
/** @typedef {{ key: string, caption: string, width: number, dice: Markup }} Cluster */

/** @param {string} marks */
const rankOf = (marks) => marksIn(marks).reduce((sum, mark) => sum + MARKS[mark].rank, 0);

/** @type {(group: Group, at: number, scene: Scene, solid: boolean) => Cluster} */
function thrownCluster(group, at, { id, thrown = [], fresh, real, touch }, solid) {
  const dice = group.faces.map((face, index) => {
    const marks = group.marks[index];
    return { face, marks, place: group.places[index], rank: rankOf(marks) };
  });
  if (!real) dice.sort((a, b) => b.rank - a.rank || (a.rank && b.face - a.face));
  // Among several throws, a gap would look like the start of the next.
  const whole = real || thrown.length > 1 || dice[0]?.rank < 0;
  const firstMiss = whole ? -1 : dice.findIndex(({ rank }) => rank < 0);
  /** @type {(each: typeof dice[number], index: number) => Markup} */
  const spot = ({ face, marks, place }, index) => {
    const drawn = solid ? solidDie({ kind: group, face, marks }) : die(group, face, marks);
    const [words, touched] = [inWords(group, face, marks), touch?.(place)];
    const body = touched
      ? html`<button type="button" aria-pressed=${touched.pressed} @click=${touched.run}
          aria-label="${touched.verb} die ${place + 1}: ${words}">${icon(touched.sign)}</button>`
      : html`<span role="img" aria-label=${words}></span>`;
    return html`<span class="spot ${index === firstMiss ? "parted" : ""}" data-die=${solid ? `${id} ${place}` : nothing}
      data-falls=${fresh && !real ? place : nothing}>${drawn}${body}</span>`;
  };
  const width =
    dice.length * (solid && isPercentile(group) ? 2 : 1) + (firstMiss > 0 ? PARTING : 0);
  return {
    key: `${id} ${at}`,
    caption: group.label,
    width,
    dice: repeat(dice, ({ place }) => place, spot),
  };
}

/** A need's dice, in runs by where they come from. @param {Need} need */
function runsOf({ count, sources = [], label = "" }) {
  /** @type {{ caption: string, count: number }[]} */
  const runs = [];
  for (const caption of range(0, count - 1).map((index) => sources[index] || label)) {
    const last = runs.at(-1);
    if (last?.caption === caption) last.count += 1;
    else runs.push({ caption, count: 1 });
  }
  return runs;
}

/** @type {(need: Need, at: number, scene: Scene, solid: boolean) => Cluster[]} */
const waitingClusters = (need, at, { real, restless }, solid) =>
  runsOf(need).map(({ caption, count }, source) => {
    const key = `${at} ${dieName(need)} ${caption} ${source}`;
    const standing = solid && !real;
    const drawn = standing
      ? solidDie({ kind: need, face: null, source, restless })
      : die(need, null, "", source);
    const dice = range(1, count).map(
      (index) =>
        html`<span class="spot ${real ? "empty-spot" : ""}" data-die=${standing ? `${key} ${index}` : nothing}>${drawn}</span>`,
    );
    return { key, caption, width: count * (standing && isPercentile(need) ? 2 : 1), dice };
  });

/** @param {Scene} scene @returns {Cluster[]} */
function heapClusters({ id, thrown = [], waiting = [] }) {
  return [
    ...thrown.map((group, at) => ({
      ...{ key: `${id} heap ${at}`, caption: group.label, width: 2 * new Set(group.faces).size },
      dice: thrownDice(group, { summarised: true }),
    })),
    ...waiting.slice(0, MOST_HEAPS).map((need, at) => ({
      ...{ key: `heap ${at}`, caption: need.label ?? "", width: 2 },
      dice: html`<span class="heap">${die(need, null)}<b>×${need.count}</b></span>`,
    })),
  ];
}

/** How many rows of dice, and of captions, clusters fill at this many dice across. @type {(widths: number[], across: number) => number[]} */
function rowsAt(widths, across) {
  let [rows, lines, used] = [0, 0, Number.POSITIVE_INFINITY];
  for (const width of widths) {
    if (used + PARTING + width <= across) {
      used += PARTING + width;
      continue;
    }
    rows += width <= across ? 1 : Math.ceil(width / Math.floor(across));
    lines += 1;
    used = width;
  }
  return [rows, lines];
}

/** The largest die that fits, as a formula in the felt's size, so that nothing is measured. @type {(widths: number[], captioned: boolean) => string} */
function fittingSize(widths, captioned) {
  const total = widths.reduce((sum, width) => sum + width + PARTING, -PARTING);
  /** @type {Map<number, string>} */
  const fits = new Map();
  for (
    let across = Math.min(total + 0.01, 40);
    across >= Math.max(1, Math.min(2, total));
    across -= 0.5
  ) {
    const [rows, lines] = rowsAt(widths, across);
    const height = `(100cqh - ${captioned ? 1.6 * lines : 0}rem) / ${(rows * PITCH + 0.12).toFixed(2)}`;
    fits.set(rows, `min(${(93 / ((across + 0.1) * PITCH)).toFixed(2)}cqw, ${height})`);
  }
  return `max(${[...fits.values(), "1px"].join(", ")})`;
}

/** @param {Scene} scene */
export function felt(scene) {
  const { thrown = [], waiting = [] } = scene;
  const count = waiting.reduce((sum, need) => sum + need.count, countDice(thrown));
  const solid = count <= MOST_SOLID && !stillness.matches;
  const clusters =
    count > MOST_DRAWN
      ? heapClusters(scene)
      : [
          ...thrown.map((group, at) => thrownCluster(group, at, scene, solid)),
          ...waiting.flatMap((need, at) => waitingClusters(need, at, scene, solid)),
        ];
  const captioned =
    clusters.some(({ caption }) => caption) &&
    (scene.captioned || clusters.length > 1 || !thrown.length);
  const size = fittingSize(
    clusters.map(({ width }) => width),
    captioned,
  );
  const crowded = count > MOST_SOLID || (count > 12 && Boolean(scene.touch));
  return html`<dice-stage class="dice ${crowded ? "crowded" : ""} ${scene.touch ? "touchable" : ""}" tabindex=${crowded ? 0 : nothing} .drawn=${scene}>
    <div class="throws" style="--fit: ${size}">${repeat(
      clusters,
      ({ key }) => key,
      ({ caption, dice }) =>
        html`<div class="cluster"><div class="throw">${dice}</div>${captioned ? html`<bdi class="caption">${caption}</bdi>` : nothing}</div>`,
    )}</div></dice-stage>`;
}
