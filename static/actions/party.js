// Making and editing characters. Each edit is applied to the stored character as it is now, so
// two tabs can work on one.

import { joinAddress } from "../address.js";
import { newId } from "../random.js";
import { messageOf, state, tell } from "../state.js";
import { FORMAT_VERSION, transact } from "../store/database.js";
import { character as characterShape, MOST_ITEMS } from "../store/shape.js";
import { folded, MOST_NAME_LENGTH, readName } from "../text.js";
import { chooseRoller } from "./desk.js";
import { partyOf, roller } from "./picks.js";

/** @param {Item[]} items */
const withNewIds = (items) =>
  items.map(({ kind, name, value, group }) => ({ id: newId(), kind, name, value, group }));

/**
 * @param {string} game
 * @param {string} name
 * @param {Item[]} items
 */
export async function addCharacter(game, name, items) {
  const character = { id: newId(), game, name: readName(name), items: withNewIds(items) };
  await transact((tx) => tx.put("characters", character));
  if (!roller(game)) chooseRoller(game, character.id);
  return character;
}

/** @param {Character} character */
export function copyCharacter({ game, name, items }) {
  const suffix = " (copy)";
  return addCharacter(
    game,
    [...name].slice(0, MOST_NAME_LENGTH - suffix.length).join("") + suffix,
    items,
  );
}

/** @param {Game} game */
export async function loadSampleParty({ id: game, sheet }) {
  if (!sheet) return;
  const present = new Set(partyOf(game).map(({ name }) => name));
  for (const [name, items] of Object.entries(sheet.samples)) {
    if (!present.has(name)) await addCharacter(game, name, [...sheet.starter, ...items]);
  }
}

/**
 * @param {string} id
 * @param {(character: Character) => Character} edit
 */
const editCharacter = (id, edit) =>
  transact(async (tx) => {
    const character = await tx.get("characters", id);
    if (character) tx.put("characters", edit(character));
  });

/**
 * @param {Character} character
 * @param {(items: Item[]) => Item[]} edit
 */
const editItems = ({ id }, edit) =>
  editCharacter(id, (now) => ({ ...now, items: edit(now.items) }));

/**
 * @param {Character} character
 * @param {string} typed
 */
export function renameCharacter({ id }, typed) {
  const name = readName(typed);
  return editCharacter(id, (now) => ({ ...now, name }));
}

/**
 * Checks find a rating by its name, so two cannot share one.
 * @param {Character} character
 * @param {Section} section
 * @param {string} typed
 * @param {Item} [renamed]
 */
function readItemName(character, section, typed, renamed) {
  const name = readName(typed);
  const twin = character.items.find(
    (item) =>
      item.id !== renamed?.id && item.kind === section.kind && folded(item.name) === folded(name),
  );
  if (twin && section.style === "rating")
    throw new Error(`${character.name} already has ${twin.name}.`);
  return name;
}

/**
 * @param {Character} character
 * @param {Section} section
 * @param {string} typed
 */
export function addItem(character, section, typed, group = "") {
  if (character.items.length >= MOST_ITEMS)
    throw new Error(`A sheet holds ${MOST_ITEMS} items at most.`);
  const name = readItemName(character, section, typed);
  const item = { id: newId(), kind: section.kind, name, value: section.start, group };
  return editItems(character, (items) => [...items, item]);
}

/**
 * @param {Character} character
 * @param {Item} item
 * @param {Partial<Item>} changes
 */
export function editItem(character, { id }, changes) {
  /** @param {Item[]} items */
  const edit = (items) => items.map((item) => (item.id === id ? { ...item, ...changes } : item));
  // Shown at once, so that a second quick tap on a stepper counts from the first.
  state.characters.set(character.id, { ...character, items: edit(character.items) });
  return editItems(character, edit);
}

/**
 * @param {Character} character
 * @param {Section} section
 * @param {Item} item
 * @param {string} typed
 */
export const renameItem = (character, section, item, typed) =>
  editItem(character, item, { name: readItemName(character, section, typed, item) });

/**
 * @param {Character} character
 * @param {Item} item
 */
export async function removeItem(character, item) {
  const without = (/** @type {Item[]} */ items) => items.filter(({ id }) => id !== item.id);
  await editItems(character, without);
  const run = () => editItems(character, (items) => [...without(items), item]);
  tell(`${item.name} removed.`, { label: "Undo", run });
}

/**
 * @param {"characters" | "saved"} store
 * @param {Character | Saved} record
 */
export async function removeWithUndo(store, record) {
  let removed = record;
  await transact(async (tx) => {
    removed = (await tx.get(store, record.id)) ?? record;
    tx.remove(store, record.id);
  });
  const run = () => transact((tx) => tx.put(store, removed));
  tell(`${record.name} deleted.`, { label: "Undo", run });
}

/** @param {Character} character */
export function characterAddress({ game, name, items }) {
  const rows = items.map((item) => [item.kind, item.name, item.value, item.group]);
  const character = JSON.stringify([FORMAT_VERSION, game, name, rows]);
  return joinAddress("party", new URLSearchParams({ character }));
}

/**
 * @param {string} text from a link
 * @returns {Character}
 */
export function readSharedCharacter(text) {
  let version;
  let character;
  try {
    const [format, game, name, rows] = JSON.parse(text);
    /** @type {(row: unknown[], index: number) => object} */
    const item = ([kind, itemName, value, group], index) => ({
      id: `${index}`,
      kind,
      name: itemName,
      value,
      group,
    });
    version = format;
    character = { id: "shared", game, name, items: rows.map(item) };
  } catch {
    throw new Error("This character link is cut off or damaged.");
  }
  if (version > FORMAT_VERSION)
    throw new Error("This character is from a newer version of Oddsbones.");
  try {
    characterShape(character, "character");
  } catch (fault) {
    throw new Error(`This character link is damaged: ${messageOf(fault)}.`);
  }
  return character;
}
