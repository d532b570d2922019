// What stands in for a house rule that has not loaded yet, or that the campaign lacks.

import { html } from "lit-html";
import { TOOL_HUE } from "../../catalogue.js";
import { viewIsDue } from "../../store/play.js";
import { latestView } from "../../store/view.js";
import { emptyState, link } from "../../widgets/controls.js";

/** @returns {Page} */
export function missingRuleScreen() {
  const body = html`<h1 class="unseen">House rule</h1>${
    viewIsDue() || !latestView()
      ? html`<p class="working">Opening the rule…</p>`
      : emptyState(
          "feather",
          "This campaign has no such house rule",
          link("See its games", "games"),
        )
  }`;
  return { title: "House rule", hue: TOOL_HUE, body };
}
