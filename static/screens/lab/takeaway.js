// A view of the lab, to take away.

import { html } from "lit-html";
import { copy, downloadCsv } from "../../platform/files.js";
import { linkTo } from "../../platform/history.js";
import { downloadCharts } from "../../platform/picture.js";
import { state } from "../../state.js";
import { button } from "../../widgets/controls.js";
import { exactAddressOf, joinAddress } from "../address.js";
import { currentSetup } from "./actions.js";

/** Until it is edited here, the lab's check is the one last on the table. @param {URLSearchParams} params */
const withSubject = (params) =>
  params.has("of")
    ? params
    : new URLSearchParams([["of", exactAddressOf(currentSetup())], ...params]);

/**
 * @param {string} title for the image
 * @param {() => Rows} rows for the spreadsheet
 */
export function takeaway(title, rows) {
  const { path, params } = state.route;
  const name = path.replace("lab/", "");
  return html`<div class="chips takeaway">
    ${button("Copy link", () => copy(linkTo(joinAddress(path, withSubject(params))), "Link"), { icon: "link" })}
    ${button("CSV", () => downloadCsv(name, rows()), { icon: "download" })}
    ${button("Image", () => downloadCharts(name, title), { icon: "image" })}
  </div>`;
}
