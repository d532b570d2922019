// The lab's export buttons: link, CSV, image, and formats for a rulebook.

import { html } from "lit-html";
import { copy, downloadCsv } from "../../platform/files.js";
import { linkTo } from "../../platform/history.js";
import { downloadPicture, downloadSvg } from "../../platform/picture.js";
import { state } from "../../state.js";
import { button, fold } from "../../widgets/controls.js";
import { exactAddressOf, joinAddress } from "../address.js";
import { currentSetup } from "./actions.js";
import { OWNER } from "./pins.js";
import { reportImage, spreadsheet } from "./report.js";
import { copyTables, markdownOf } from "./rulebook.js";
import { PINNED } from "./spans.js";

/** It names the check, and it keeps the pins as they are now, even on this device. */
function viewLink() {
  const params = new URLSearchParams(state.route.params);
  if (!params.has("of")) params.set("of", exactAddressOf(currentSetup()));
  params.delete(OWNER);
  if (state.route.path !== "lab/compare" && params.get("y") !== PINNED) params.delete("pin");
  return linkTo(joinAddress(state.route.path, params));
}

/** @param {LabReport} report */
export function exportButtons(report) {
  const name = state.route.path.replace("lab/", "");
  const forPrint = () =>
    html`<div class="chips">
      ${button("Copy table", () => copyTables(report), { icon: "table" })}
      ${button("Copy Markdown", () => copy(markdownOf(report), "Markdown"), { icon: "copy" })}
      ${button("SVG in greys", () => downloadSvg(name, reportImage(report)), { icon: "image" })}
    </div>`;
  return html`<div class="chips">
    ${button("Copy link", () => copy(viewLink(), "Link"), { icon: "link" })}
    ${button("CSV", () => downloadCsv(name, spreadsheet(report)), { icon: "download" })}
    ${button("Image", () => downloadPicture(name, reportImage(report)), { icon: "image" })}
  </div>${fold("lab rulebook", "For a rulebook", forPrint, 0, "rulebook")}`;
}
