// What stands in for a house rule that has not loaded yet, that the campaign lacks, or that a link
// would replace.

import { html } from "lit-html";
import { TOOL_HUE } from "../../catalogue.js";
import { state } from "../../state.js";
import { viewIsDue } from "../../store/play.js";
import { latestView } from "../../store/view.js";
import { button, emptyState, link } from "../../widgets/controls.js";
import { RULE } from "../address.js";
import { openRule, otherVersions } from "../navigation.js";

const versionsQuestion = () =>
  emptyState(
    "feather",
    otherVersions,
    html`<p>Your characters stay either way.</p><div class="chips">
      ${button("Replace mine", () => openRule(state.route.params, "replace"), { kind: "primary" })}
      ${button("Keep both", () => openRule(state.route.params, "keep"))}</div>`,
  );

/** @returns {Page} */
export function missingRuleScreen() {
  const body = html`<h1 class="unseen">House rule</h1>${
    state.route.path === RULE && otherVersions
      ? versionsQuestion()
      : viewIsDue() || !latestView()
        ? html`<p class="working">Opening the rule…</p>`
        : emptyState(
            "feather",
            "This campaign has no such house rule",
            link("See its games", "games"),
          )
  }`;
  return { title: "House rule", hue: TOOL_HUE, body };
}
