// Edits a line of notation as its buttons are tapped. It only writes text; Python reads it.

/** The roll, and the test or label that must stay at the end. @param {string} text */
function split(text) {
  const end = text.search(/\s*(#|vs\b)|(?<=\S)\s+\p{L}{3}/iu);
  return end < 0 ? [text.trimEnd(), ""] : [text.slice(0, end), text.slice(end)];
}

/** The roll without its last plain number, and that number. @param {string} roll */
function withoutBonus(roll) {
  const [, rest, bonus] = /^(.*?)((?:^|\s*[+-])\s*\d+)?$/s.exec(roll) ?? ["", roll, ""];
  return { rest, bonus: Number((bonus ?? "").replace(/\s/g, "")) };
}

/**
 * @param {string} text
 * @param {(dice: string) => string} edit
 */
function editDice(text, edit, addToBonus = 0) {
  const [roll, ending] = split(text);
  const { rest, bonus } = withoutBonus(roll);
  const dice = edit(rest);
  const sum = bonus + addToBonus;
  return `${dice}${sum > 0 && dice ? "+" : ""}${sum || ""}${ending}`;
}

/**
 * @param {string} text
 * @param {string} die such as "d6"
 */
export const addDie = (text, die) =>
  editDice(text, (dice) => {
    const same = new RegExp(`(^|\\+\\s*)(\\d*)${die}(?!\\d)`, "i");
    if (same.test(dice))
      return dice.replace(same, (_, plus, count) => `${plus}${Number(count || 1) + 1}${die}`);
    return `${dice}${/(^|[-+*/(]\s*)$/.test(dice) ? "" : "+"}1${die}`;
  });

/**
 * @param {string} text
 * @param {number} amount
 */
export const addBonus = (text, amount) => editDice(text, (dice) => dice, amount);

/**
 * Adds a modifier to the last dice. Tapped again, one with a count raises it.
 * @param {string} text
 * @param {string} modifier such as "kh1" or "!"
 */
export const addModifier = (text, modifier) =>
  editDice(text, (dice) => {
    const [, before, count] = /^(k[hl]|d[hl])1$/.test(modifier)
      ? (new RegExp(`^(.*${modifier.slice(0, 2)})(\\d+)$`, "is").exec(dice) ?? [])
      : [];
    if (before) return before + (Number(count) + 1);
    return dice.endsWith(modifier) ? dice.slice(0, -modifier.length) : dice + modifier;
  });
