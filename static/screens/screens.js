// Which screen the route calls for.

import { checks } from "../catalogue.js";
import { state } from "../state.js";
import { checkScreen } from "./check/screen.js";
import { labScreen } from "./lab/screen.js";
import { logScreen } from "./log/screen.js";
import { partyScreen } from "./party/screen.js";
import { rulesScreen } from "./rules/screen.js";
import { settingsScreen } from "./settings/screen.js";
import { tableScreen } from "./table/screen.js";

/** @type {Record<string, (part: string) => Page>} */
const SCREENS = {
  lab: labScreen,
  log: logScreen,
  party: partyScreen,
  rules: rulesScreen,
  settings: settingsScreen,
  table: tableScreen,
};

/** @returns {Page} */
export function currentScreen() {
  const { path } = state.route;
  if (checks.has(path)) return checkScreen(path);
  const [name, part] = path.split("/");
  return SCREENS[name](part);
}
