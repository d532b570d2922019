// This device's membership of a table, which survives a reload. Only one tab is connected.

import { readLocal, STORAGE_NAME, writeLocal } from "../store/local.js";

/**
 * @typedef {object} Membership
 * @property {"host" | "guest"} role
 * @property {string} invitation
 * @property {string} relay
 * @property {string} privateKey
 * @property {string} campaign the host's, or the one that a guest has at home
 * @property {number} starts how many times a page has resumed it
 * @property {string} [link] the one that the host last showed, for others to join by
 * @property {string[]} [retained] the devices for which the host has left the broker a message
 * @property {string[]} [removed] the seats that the host has turned away
 * @property {string} [name] a guest's
 * @property {boolean} [watching]
 */

const KEY = "table";
const COUNTS_PER_START = 2 ** 30;

/** @returns {Membership | null} */
export const readMembership = () => readLocal(KEY);

/** @param {Membership | null} membership */
export const keepMembership = (membership) => writeLocal(KEY, membership);

/**
 * Numbers that rise, through reloads too, whatever the clock does.
 * @param {Membership} membership
 */
export function counter(membership) {
  membership.starts += 1;
  keepMembership(membership);
  let count = membership.starts * COUNTS_PER_START;
  return () => ++count;
}

/** A tab posts "taken" when it connects, and "free" when it disconnects. */
export const tabs = new BroadcastChannel(`${STORAGE_NAME} ${KEY}`);
