// Pinned checks side by side, or one check under each value of a ruling.

import { html, nothing } from "lit-html";
import { checkOf, fullTitle, LINE, rulingsOf } from "../../catalogue.js";
import { ask, Refusal } from "../../engine/engine.js";
import { answer, query } from "../../engine/query.js";
import { state } from "../../state.js";
import { button, emptyState, iconButton, segments, select } from "../../widgets/controls.js";
import { awaited, problemNote } from "../../widgets/waiting.js";
import { joinAddress, readSetup, studiedAddressOf } from "../address.js";
import { go, setParams } from "../navigation.js";
import { isUnread } from "./actions.js";
import { comparisonSections, READINGS } from "./comparison.js";
import { exportButtons } from "./export.js";
import {
  echoPins,
  keepLinkedPins,
  letterAt,
  MOST_PINS,
  pinsAreLinked,
  pinsOnScreen,
  setPins,
  showOwnPins,
  withPins,
} from "./pins.js";
import { titledSection } from "./report.js";
import { PINNED } from "./spans.js";

/** @typedef {{ setup: Setup | null, heading: string, address?: string, problems?: string[] }} Entrant */

/** @param {string} address @returns {Entrant} */
function pinned(address) {
  const { problems, ...setup } = readSetup(address);
  if (isUnread(address)) return { setup: null, heading: "A house rule", address, problems };
  const heading = setup.check === LINE ? `${setup.settings.text}` : fullTitle(checkOf(setup.check));
  return { setup, heading, address, problems };
}

/**
 * @param {Entrant[]} entrants
 * @param {string} title
 * @param {Reading} reading
 * @param {Work} work
 */
async function compare(entrants, title, reading, work) {
  const read = entrants.flatMap(({ setup, ...rest }, position) =>
    setup ? { ...rest, setup, position } : [],
  );
  const pins = read.map(({ setup }) => setup);
  const comparison = await ask("compare", { pins, reading }, work);
  const contenders = comparison.columns.map((column, index) => {
    const { heading, setup, address, position } = read[index];
    const [letter, summary] = [letterAt(position), setup.check === LINE ? "" : column.summary];
    const name = `${letter} · ${heading}`;
    return {
      ...column,
      letter,
      name,
      summary,
      address,
      title: summary ? `${name}: ${summary}` : name,
    };
  });
  const lead = contenders.flatMap(({ name, refusal }) => (refusal ? `${name}: ${refusal}` : []));
  const sections = comparisonSections(contenders, comparison, reading);
  return { ...comparison, contenders, report: { title, lead: lead.join(" "), sections } };
}

/**
 * It can be unpinned before its odds come, in case they are what is slow.
 * @param {Entrant} entrant
 * @param {number} index
 * @param {Column | undefined} column
 */
function entrantRow({ heading, address, problems = [] }, index, column) {
  const problem = column?.refusal ?? problems.join(" ");
  const name = `${letterAt(index)} · ${heading}`;
  const unpin = () => setPins(pinsOnScreen().filter((each) => each !== address));
  return html`<li class="contender" data-testid="contender">
    <div><b><bdi>${name}</bdi></b> <small>${column?.summary}</small>
      ${column?.expected && html`<p>${column.expected.label} <b>${column.expected.text}</b></p>`}${problem ? problemNote(problem) : nothing}</div>
    ${column?.chance && html`<b class="chance">${column.chance.text}<span class="unseen"> to pass</span></b>`}
    ${address && iconButton("x", `Unpin ${name}`, unpin)}
  </li>`;
}

/**
 * The lab's check gives the axes, so it becomes one of the pins.
 * @param {Setup} subject
 * @param {string[]} pins
 */
function sweepPins(subject, pins) {
  if (!pins.includes(studiedAddressOf(subject))) setParams({ of: pins[0], x: null, measure: null });
  setParams({ y: PINNED });
  go(joinAddress("lab/sweep", state.route.params));
}

/** @param {Setup} subject */
const isNoLine = (subject) =>
  subject.check === LINE &&
  (!`${subject.settings.text}`.trim() || answer("preview", subject, LINE).error instanceof Refusal);

const linkedBanner = () =>
  html`<div class="banner"><p>This comparison came in a link. Changing it leaves your own pins alone.</p>
    ${button("Show my pins", showOwnPins)}${button("Add to my pins", keepLinkedPins)}</div>`;

/**
 * @param {Setup} subject
 * @param {Setting | undefined} ruling
 */
function controls(subject, ruling) {
  const [pins, address] = [pinsOnScreen(), studiedAddressOf(subject)];
  /** @type {[string, string][]} */
  const modes = rulingsOf(checkOf(subject.check)).map(({ name, label }) => [
    name,
    `This check by ruling: ${label}`,
  ]);
  modes.unshift(["", `Pinned checks (${pins.length} of ${MOST_PINS})`]);
  const add = () => {
    const more = withPins(pinsOnScreen(), [address]);
    if (more) setPins(more);
  };
  return html`${!ruling && pinsAreLinked() ? linkedBanner() : nothing}<div class="joined">
    ${select("What to compare", modes, ruling?.name ?? "", (by) => setParams({ by: by || null }))}
    ${ruling ? nothing : button("Pin this check", add, { icon: "pin", kind: "primary for-master", disabled: pins.includes(address) || isNoLine(subject) })}
    ${!ruling && pins.length > 1 ? button("Sweep them", () => sweepPins(subject, pins)) : nothing}
  </div>`;
}

/**
 * @param {Entrant[]} entrants
 * @param {string} title
 * @param {Setting | undefined} ruling
 */
function comparisonOf(entrants, title, ruling) {
  const readings = Object.entries(READINGS).map(([value, { label }]) => ({
    value: /** @type {Reading} */ (value),
    label,
  }));
  const asked = state.route.params.get("show");
  const reading = readings.find(({ value }) => value === asked)?.value ?? "atLeast";
  const compared = query("compare", [entrants, reading], (work) =>
    compare(entrants, title, reading, work),
  );
  const columns = compared.value?.contenders ?? [];
  /** @type {(entrant: Entrant, index: number) => Markup} */
  const row = (entrant, index) =>
    entrantRow(
      entrant,
      index,
      columns.find(
        ({ letter, address }) => letter === letterAt(index) && address === entrant.address,
      ),
    );
  return html`<ul class="contenders">${entrants.map(row)}</ul>${awaited(
    compared,
    ({ alike, totals, report }) => [
      ruling && alike
        ? html`<p class="banner">With these settings the ruling changes nothing. ${ruling.ruling}</p>`
        : nothing,
      totals
        ? segments("Chance of a total", readings, reading, (show) => setParams({ show }))
        : nothing,
      report.sections.map(titledSection),
      report.sections.length ? exportButtons(report) : nothing,
    ],
  )}`;
}

/** @param {Setup} subject */
export function compareView(subject) {
  echoPins();
  const check = checkOf(subject.check);
  const ruling = rulingsOf(check).find(({ name }) => name === state.route.params.get("by"));
  const entrants =
    ruling?.options?.map(({ value, label }) => ({
      setup: { ...subject, settings: { ...subject.settings, [ruling.name]: value } },
      heading: label,
    })) ?? [...new Set(pinsOnScreen())].map(pinned);
  const title = ruling ? `${fullTitle(check)}, by the ruling “${ruling.label}”` : "Checks compared";
  const advice = html`<p>Set a check up and pin it. Then change it, or choose another game, and pin again.</p>`;
  return [
    controls(subject, ruling),
    entrants.length
      ? comparisonOf(entrants, title, ruling)
      : emptyState("pin", "Nothing pinned yet", advice),
  ];
}
