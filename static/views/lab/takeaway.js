// A view of the lab, to take away.

import { html } from "lit-html";
import { joinAddress } from "../../address.js";
import { copy, downloadCsv } from "../../platform/files.js";
import { linkTo } from "../../platform/history.js";
import { downloadCharts } from "../../platform/picture.js";
import { state } from "../../state.js";
import { button } from "../../widgets/controls.js";

/**
 * @param {string} title for the image
 * @param {() => Rows} rows for the spreadsheet
 */
export function takeaway(title, rows) {
  const { path, params } = state.route;
  const name = path.replace("lab/", "");
  return html`<div class="chips takeaway">
    ${button("Copy link", () => copy(linkTo(joinAddress(path, params)), "Link"), { icon: "link" })}
    ${button("CSV", () => downloadCsv(name, rows()), { icon: "download" })}
    ${button("Image", () => downloadCharts(name, title), { icon: "image" })}
  </div>`;
}
