// Which screen the route calls for.

import { state } from "../state.js";
import { checkScreen } from "./check/screen.js";
import { labScreen } from "./lab/screen.js";
import { logScreen } from "./log.js";
import { partyScreen } from "./party.js";
import { rulesScreen } from "./rules.js";
import { settingsScreen } from "./settings.js";
import { tableScreen } from "./table.js";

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
  if (state.desk) return checkScreen(state.desk);
  const [name, part] = state.route.path.split("/");
  return SCREENS[name](part);
}
