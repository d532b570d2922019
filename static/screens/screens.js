// Which screen the route calls for.

import { checks, HOUSE } from "../catalogue.js";
import { state } from "../state.js";
import { latestView } from "../store/view.js";
import { checkScreen } from "./check/screen.js";
import { gamesScreen } from "./games/screen.js";
import { welcomeScreen } from "./games/welcome.js";
import { missingRuleScreen } from "./house/missing.js";
import { editorScreen } from "./house/screen.js";
import { labScreen } from "./lab/screen.js";
import { logScreen } from "./log/screen.js";
import { partyScreen } from "./party/screen.js";
import { rulesScreen } from "./rules/screen.js";
import { settingsScreen } from "./settings/screen.js";
import { tableScreen } from "./table/screen.js";
import { togetherScreen } from "./together/loader.js";

/** @type {Record<string, (part: string) => Page>} */
const SCREENS = {
  "": welcomeScreen,
  games: gamesScreen,
  lab: labScreen,
  log: logScreen,
  party: partyScreen,
  rules: rulesScreen,
  settings: settingsScreen,
  table: tableScreen,
  together: togetherScreen,
};

/** @returns {Page} */
export function currentScreen() {
  const { path } = state.route;
  latestView(); // Reading the view updates the list of house rules.
  if (checks.has(path) && !checks.get(path)?.unread) return checkScreen(path);
  const [name, part] = path.split("/");
  if (part?.startsWith(HOUSE)) return editorScreen(part);
  return SCREENS[name]?.(part) ?? { ...missingRuleScreen(), seat: { check: path } };
}
