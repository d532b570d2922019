// Dice laid out on the felt: the pool before a throw, and the sorted dice after it.

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { dieName, range } from "../../text.js";
import { icon } from "../controls.js";
import { countDice, die, inWords, solidDie, thrownDice } from "../dice.js";
import { MARKS, marksIn } from "./faces.js";
import "./stage.js";

const MOST_SOLID = 30;
const MOST_DRAWN = 60;
const MOST_HEAPS = 12;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * What a tap on a die does, if anything.
 * @typedef {{ verb: string, sign: string, pressed: boolean, run(): void }} Touch
 */
/**
 * `id` names the roll. The dice of one that is `fresh` fall in; `real` ones stay as they were
 * entered. `restless` dice tumble while they wait. `fit` lays out what surrounds the dice, and may
 * fold away those that were rerolled, for `unfold` to show.
 * @typedef {{ id?: string, thrown?: Group[], waiting?: Need[], fresh?: boolean, real?: boolean,
 *   restless?: boolean, captioned?: boolean, touch?(place: number): Touch | undefined,
 *   fit?(stage: HTMLElement): void, unfold?(): void }} Scene
 */
/** @typedef {{ key: string, caption: string, spent?: boolean, dice: Markup }} Cluster */

/** @param {string} marks */
const rankOf = (marks) => marksIn(marks).reduce((sum, mark) => sum + MARKS[mark].rank, 0);

/** @param {string} marks */
const isSpent = (marks) => marks.includes("rerolled");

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
    return html`<span class="spot ${index === firstMiss ? "parted" : ""} ${isSpent(marks) ? "spent" : ""}" data-die=${solid ? `${id} ${place}` : nothing}
      data-falls=${fresh && !real ? place : nothing}>${drawn}${body}</span>`;
  };
  return {
    key: `${id} ${at}`,
    caption: group.label,
    spent: group.marks.every(isSpent),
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
const waitingClusters = (need, at, { real, restless, thrown = [] }, solid) =>
  runsOf(need).map(({ caption, count }, source) => {
    const key = `${at} ${dieName(need)} ${caption} ${source}`;
    // Beside thrown dice, a die that is still to throw shows no face, or it would look like a
    // result.
    const outlined = real || thrown.length > 0;
    const standing = solid && !outlined;
    const drawn = standing
      ? solidDie({ kind: need, face: null, source, restless })
      : die(need, null, "", source);
    const dice = range(1, count).map(
      (index) =>
        html`<span class="spot ${outlined ? "empty-spot" : ""}" data-die=${standing ? `${key} ${index}` : nothing}>${drawn}</span>`,
    );
    return { key, caption, dice };
  });

/** @param {Scene} scene @returns {Cluster[]} */
function heapClusters({ id, thrown = [], waiting = [] }) {
  return [
    ...thrown.map((group, at) => ({
      key: `${id} heap ${at}`,
      caption: group.label,
      dice: thrownDice(group, { summarised: true }),
    })),
    ...waiting.slice(0, MOST_HEAPS).map((need, at) => ({
      key: `heap ${at}`,
      caption: need.label ?? "",
      dice: html`<span class="heap">${die(need, null)}<b>×${need.count}</b></span>`,
    })),
  ];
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
  const spent = thrown.flatMap(({ marks }) => marks).filter(isSpent).length;
  const unfolder =
    spent && scene.unfold
      ? html`<button type="button" class="unfold" @click=${scene.unfold}><b>${spent}</b> rerolled</button>`
      : nothing;
  return html`<dice-stage class="dice" .drawn=${scene}><div class="throws">${unfolder}${repeat(
    clusters,
    ({ key }) => key,
    ({ caption, dice, spent }) =>
      html`<div class="cluster ${spent ? "spent" : ""}"><div class="throw">${dice}</div>${captioned ? html`<bdi class="caption">${caption}</bdi>` : nothing}</div>`,
  )}</div></dice-stage>`;
}
