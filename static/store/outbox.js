// Commands that are not yet stored. They outlast a reload, so no tap is lost to one.

import { newId } from "../random.js";
import { localKeys, readLocal, writeLocal } from "./local.js";

const PREFIX = "command ";

/** @type {QueuedCommand[]} */
export const outbox = localKeys(PREFIX).flatMap((key) => {
  const { campaign, command } = Object(readLocal(key));
  if (PREFIX + command?.id === key && command.action) return { campaign, command, kept: true };
  writeLocal(key, null);
  return [];
});

/**
 * Identifies this page as the sender of its commands. A reload keeps the id of any still queued.
 */
export const SENDER =
  outbox.find(({ command }) => !command.ticket)?.command.seen?.sender ?? newId();

/** @param {QueuedCommand} queued */
export function rewrite(queued) {
  const { campaign, command } = queued;
  queued.kept = writeLocal(PREFIX + command.id, { campaign, command });
}

/**
 * @param {string} campaign
 * @param {number} revision the one on screen
 * @param {Action} action
 * @param {Stock} dice any that are drawn already
 * @param {Partial<Command>} [more]
 */
export function post(campaign, revision, action, dice, more) {
  // Each copy of a campaign has an id of its own, so that also tells where a command was given.
  const command = { id: newId(), time: Date.now(), device: campaign, revision, dice, action };
  /** @type {QueuedCommand} */
  const queued = { campaign, command: { ...command, ...more }, kept: false };
  outbox.push(queued);
  rewrite(queued);
  return queued;
}

/** @param {QueuedCommand} queued */
export function discard(queued) {
  if (outbox.includes(queued)) outbox.splice(outbox.indexOf(queued), 1);
  writeLocal(PREFIX + queued.command.id, null);
}

/**
 * Whether another tab has already run it. A new tab adopts every queued command that it finds.
 * @param {QueuedCommand} queued
 */
export const doneElsewhere = ({ kept, command }) => kept && !readLocal(PREFIX + command.id);

/** What has been asked of a campaign, and is not in its view yet. @param {string} campaign */
export const unanswered = (campaign) =>
  outbox
    .filter((each) => each.campaign === campaign && !each.ran && !each.command.ticket)
    .map(({ command }) => command.action);
