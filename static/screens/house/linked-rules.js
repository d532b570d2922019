// The description of a house rule that an address carries.

import { checks, HOUSE, linkedRules } from "../../catalogue.js";
import { ask, Refusal } from "../../engine/engine.js";
import { newId } from "../../random.js";
import { redraw } from "../../state.js";

/** By text. Each is empty while Python reads it. @type {Map<string, { check?: Check, problem?: string }>} */
const readings = new Map();

/** @param {string} text */
export function ruleOf(text) {
  const own = [...checks.values()].find(
    ({ id, rule, unread }) => id.startsWith(HOUSE) && rule === text && !unread,
  );
  if (own) return { check: own };
  const reading = readings.get(text) ?? {};
  if (readings.has(text)) return reading;
  readings.set(text, reading);
  ask("read rule", { id: `${HOUSE}guest-${newId()}`, text }).then(
    (check) => {
      reading.check = check;
      linkedRules.set(check.id, check);
      redraw();
    },
    (problem) => {
      if (!(problem instanceof Refusal)) return readings.delete(text);
      reading.problem = problem.message;
      return redraw();
    },
  );
  return reading;
}
