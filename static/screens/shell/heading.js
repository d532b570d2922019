// Tools that several screens have in their heading.

import { html, nothing } from "lit-html";
import { listCampaigns } from "../../store/campaigns.js";
import { latestView } from "../../store/view.js";
import { iconButton, link } from "../../widgets/controls.js";
import { turn } from "../commands.js";

/** The name is shown only when there are several campaigns. */
export const campaignName = () =>
  listCampaigns().filter(({ deleted }) => !deleted).length > 1
    ? link(html`<bdi>${latestView()?.name}</bdi>`, "settings", {
        icon: "folder-open",
        kind: "chip",
      })
    : nothing;

/** @param {Pick<View, "undo" | "redo"> | null | undefined} steps */
export const turnButtons = (steps) => [
  steps?.undo &&
    iconButton("undo-2", `Take back ${steps.undo.text}`, () => turn("undo", steps.undo)),
  steps?.redo &&
    iconButton("redo-2", `Bring back ${steps.redo.text}`, () => turn("redo", steps.redo)),
];
