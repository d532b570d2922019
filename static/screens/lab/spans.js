// What a sweep varies, and how far: from the address, and as controls.

import { html, nothing } from "lit-html";
import { state } from "../../state.js";
import { field, nameBox, select } from "../../widgets/controls.js";
import { stepper } from "../../widgets/stepper.js";
import { setParams } from "../navigation.js";
import { axisNamed, usualSpan } from "./actions.js";
import { pinsOnScreen } from "./pins.js";

const NONE = "none";
/** In place of a second axis: a curve for each pin. No setting's name has a star. */
export const PINNED = "*pins";

/** It stays text if it is too large to be exact otherwise. @param {string} typed */
function readWhole(typed) {
  const plain = typed.normalize("NFKC").trim().replace(/^[−–]/, "-");
  if (!/^[+-]?\d+$/.test(plain)) return null;
  return Number.isSafeInteger(Number(plain)) ? Number(plain) || 0 : `${BigInt(plain)}`;
}

/** The parts of a parameter such as `dc:1:20`. @param {"x" | "y"} key */
const partsOf = (key) => state.route.params.get(key)?.split(":") ?? [];

/**
 * What the parameter lacks is as usual.
 * @param {Description} description
 * @param {"x" | "y"} key
 * @param {string | undefined} usual
 * @returns {Span | null}
 */
function readSpan(description, key, usual) {
  const [name, from = "", to = ""] = partsOf(key);
  const asked = axisNamed(description, name);
  const axis = asked ?? axisNamed(description, usual);
  if (!axis || ([NONE, PINNED].includes(name) && key === "y")) return null;
  const span = usualSpan(axis);
  if (!asked) return span;
  // An alias counts numbers from the left, so an edit to the line would move it to another.
  if (name !== axis.name)
    state.route.params.set(key, [axis.name, ...partsOf(key).slice(1)].join(":"));
  const ends = { from: readWhole(from) ?? span.from, to: readWhole(to) ?? span.to };
  // A range that was chosen for another line or rule may not fit this one.
  const fits = BigInt(axis.low) <= BigInt(ends.from) && BigInt(ends.to) <= BigInt(axis.high);
  return fits ? { name: axis.name, ...ends } : span;
}

/** A new line has other totals, so a range of targets starts again. @param {URLSearchParams} params */
export function resetTargets(params) {
  for (const key of ["x", "y"]) {
    if (params.get(key)?.startsWith("target:")) params.set(key, "target");
  }
}

/**
 * The spans across and up, and the names of any requested axes that do not exist.
 * @param {Description} description
 */
export function spansOf(description) {
  const { study, difficulty } = description;
  // Pins mostly differ in the roller, and have the difficulty in common.
  const x = readSpan(description, "x", partsOf("y")[0] === PINNED ? difficulty : study[0]);
  const y = readSpan(description, "y", study[1] && study.find((name) => name !== x?.name));
  const lost = [partsOf("x")[0], partsOf("y")[0]].filter(
    (name) => name && ![NONE, PINNED].includes(name) && !axisNamed(description, name),
  );
  return { x, y: y?.name === x?.name ? null : y, lost };
}

/**
 * @param {AxisView} axis
 * @param {string} label
 * @param {Whole} value
 * @param {(value: Whole) => unknown} set
 */
function endControl({ low, high, signed }, label, value, set) {
  if (typeof low === "number" && typeof high === "number" && typeof value === "number") {
    return stepper({ label, low, high, signed }, value, set);
  }
  return nameBox(label, `${value}`, (typed) => {
    const number = readWhole(typed);
    if (number === null || BigInt(number) < BigInt(low) || BigInt(number) > BigInt(high))
      throw new Error(`${label} is a whole number from ${low} to ${high}.`);
    set(number);
  });
}

/** @param {Span | null} span */
const spelt = (span) => (span ? `${span.name}:${span.from}:${span.to}` : NONE);

/**
 * @param {Description} description
 * @param {"x" | "y"} key
 * @param {{ x: Span | null, y: Span | null }} spans
 */
export function spanControls(description, key, { x, y }) {
  const [caption, span, other] = key === "x" ? ["Across", x, y] : ["Up", y, x];
  const axis = axisNamed(description, span?.name);
  /** @type {[string, string][]} */
  const options = description.axes
    .filter(({ name }) => span || name !== other?.name)
    .map(({ name, label }) => [name, label]);
  const together = key === "y" && partsOf(key)[0] === PINNED;
  if (together || (key === "y" && pinsOnScreen().length))
    options.unshift([PINNED, "Pinned checks: a curve each"]);
  if (key === "y") options.unshift([NONE, "Nothing: draw a curve"]);
  /** Choosing the other axis's setting swaps the two. @param {string} name */
  const choose = (name) =>
    setParams(name === other?.name ? { x: spelt(y), y: spelt(x) } : { [key]: name });
  /** @param {"from" | "to"} end */
  const limit = (end) => {
    if (!span || !axis || axis.options.length) return nothing;
    /** @param {Whole} value */
    const set = (value) => setParams({ [key]: spelt({ ...span, [end]: value }) });
    return field(end, endControl(axis, `${caption} ${end}`, span[end], set));
  };
  return html`<div class="span">${field(caption, select(caption, options, span?.name ?? (together ? PINNED : NONE), choose))}${limit("from")}${limit("to")}</div>`;
}
