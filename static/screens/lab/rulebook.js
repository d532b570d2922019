// An answer's tables as text, to paste into a document.

import { html, render } from "lit-html";
import { copy } from "../../platform/files.js";
import { tell } from "../../state.js";
import { gridOf } from "./report.js";

/** @param {string | number} text */
const oneLine = (text) => `${text}`.replace(/\s+/g, " ");

/** A cell may land in a spreadsheet, which would run a formula. @param {string | number} text */
const inert = (text) => oneLine(text).replace(/^(?=\s*["=@＝＠]|\s*[-+＋－](?![\d.,]+%?$))/, "'");

/** @param {string | number} text */
const escaped = (text) => oneLine(text).replace(/[\\`*_[\]<>|#&~$]/g, "\\$&");

/** @param {LabReport} report */
export function markdownOf({ title, lead, sections }) {
  /** @param {(string | number)[]} cells */
  const row = (cells) => `| ${cells.join(" | ")} |`;
  const parts = sections.flatMap((section) => {
    const [head, ...body] = gridOf(section).map((cells) => cells.map(escaped));
    const table = [head, head.map((_, column) => (column ? "--:" : ":--")), ...body];
    const notes = (section.notes ?? []).map(escaped);
    return [`### ${escaped(section.title)}`, ...notes, table.map(row).join("\n")];
  });
  return `${[`## ${escaped(title)}`, escaped(lead), ...parts].filter(Boolean).join("\n\n")}\n`;
}

/** @param {LabReport} report */
function htmlOf({ title, lead, sections }) {
  /** @param {ReportSection} section */
  const sectionView = (section) => {
    const [head, ...body] = gridOf(section).map((cells) => cells.map(inert));
    return html`<h3>${inert(section.title)}</h3>${section.notes?.map((note) => html`<p>${inert(note)}</p>`)}
      <table border="1" cellspacing="0" cellpadding="4"><thead><tr>${head.map((text) => html`<th>${text}</th>`)}</tr></thead>
      <tbody>${body.map(([first, ...rest]) => html`<tr><th align="left">${first}</th>${rest.map((text) => html`<td align="right">${text}</td>`)}</tr>`)}</tbody></table>`;
  };
  const page = document.createElement("div");
  render(
    html`<h2>${inert(title)}</h2>${lead && html`<p>${inert(lead)}</p>`}${sections.map(sectionView)}`,
    page,
  );
  return page.innerHTML.replace(/<!--.*?-->/g, "");
}

/** A word processor takes it as a table, and anything else as text with tabs. @param {LabReport} report */
export async function copyTables(report) {
  const rows = report.sections.flatMap((section) => [
    ...["", section.title, ...(section.notes ?? [])].map((line) => [line]),
    ...gridOf(section),
  ]);
  const lines = [[report.title], ...(report.lead ? [[report.lead]] : []), ...rows];
  const text = lines.map((cells) => cells.map(inert).join("\t")).join("\n");
  try {
    const forms = { "text/html": htmlOf(report), "text/plain": text };
    const blobs = Object.entries(forms).map(([type, form]) => [type, new Blob([form], { type })]);
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
    tell("Table copied.");
  } catch {
    await copy(text, "Table"); // There is no clipboard outside HTTPS.
  }
}
