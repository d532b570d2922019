// A player's side: asking to join, picking a character, and leaving.

import { html, nothing } from "lit-html";
import { findGame } from "../../catalogue.js";
import { complain, messageOf, state } from "../../state.js";
import { openCampaign } from "../../store/play.js";
import { prefer, preference } from "../../store/preferences.js";
import { hostOf } from "../../sync/brokers.js";
import { join, leave, readInvitation, session } from "../../sync/session.js";
import { button, emptyState, link, textForm } from "../../widgets/controls.js";
import { problemNote } from "../../widgets/waiting.js";
import { send } from "../commands.js";
import { go, lastCheck, setParams } from "../navigation.js";
import { trouble } from "./guest-bar.js";

/** @typedef {import("../../sync/guest.js").Guest} Guest */

const MOST_NAME_LENGTH = 40;

/** @param {ReturnType<typeof readInvitation>} table */
function joinForm(table) {
  /** @type {(name: string, watching: boolean) => void} */
  const ask = (name, watching) => {
    join(table, name, watching);
    setParams({ key: null, relay: null });
  };
  /** @param {string} typed */
  const asPlayer = (typed) => {
    const name = typed.trim().replace(/\s+/g, " ");
    if (!name) throw new Error("Give a name, so that the game master knows who asks.");
    if (name.length > MOST_NAME_LENGTH) throw new Error(`At most ${MOST_NAME_LENGTH} characters.`);
    prefer({ name });
    ask(name, false);
  };
  const asScreen = () =>
    Promise.resolve()
      .then(() => ask("A spare screen", true))
      .catch(complain);
  return html`<div class="cards"><section class="card stack"><h2>Join the table</h2>
    ${session.guest ? html`<p>This device leaves the table that it is at now.</p>` : nothing}
    ${textForm("Your name", "Join", asPlayer, { start: preference("name", "") })}
    ${button("Use this screen as the Table view", asScreen, { icon: "maximize", kind: "quiet" })}
    <p class="aside">This connects to ${hostOf(table.relay)}. Your own campaigns stay on this device, as they are.</p>
  </section></div>`;
}

export function invitationScreen() {
  const back = link("Back", "together");
  if (session.host) return [problemNote("This device runs a table. Close that first."), back];
  try {
    return joinForm(readInvitation(state.route.params));
  } catch (problem) {
    return [problemNote(messageOf(problem)), back];
  }
}

/**
 * @param {Guest} guest
 * @param {Role[]} roles
 */
function casting(guest, roles) {
  /** @param {Role} role */
  const play = async ({ id, game }) => {
    openCampaign(guest.campaign);
    if (await send({ type: "cast", seat: "", who: id })) go(lastCheck(findGame(game)));
  };
  /** @param {Role} role */
  const choice = (role) =>
    button(
      html`<bdi>${role.name}</bdi> <small>${findGame(role.game)?.shortTitle}</small>`,
      () => play(role),
      { kind: "listed" },
    );
  return html`<section class="card stack"><h2>Who do you play?</h2>
    ${roles.length ? roles.map(choice) : html`<p>The campaign has no free character.</p>`}
    <div class="chips even">${link("Make a character", "party", { icon: "plus" })}${link("Play without one", lastCheck())}</div>
  </section>`;
}

/** @param {Guest} guest */
export function guestScreen(guest) {
  const { view, standing, membership } = guest;
  if (!view?.own) {
    const asking = standing === "waiting" ? "The game master has your request." : "Connecting…";
    const words = html`<p aria-live="polite">${trouble(guest) || asking}</p>${button("Leave", leave)}`;
    return emptyState("users", "Waiting to be admitted", words);
  }
  const { name, characters } = view.own;
  const part = characters.map(
    (each, index) => html`${index ? " and" : ", playing"} <b><bdi>${each.name}</bdi></b>`,
  );
  const roles = characters.length ? undefined : view.roles;
  const next = membership.watching
    ? link("Table view", "table", { kind: "primary" })
    : link("Play", lastCheck(), { kind: "primary" });
  return html`<div class="cards">
    ${roles ? casting(guest, roles) : nothing}
    <section class="card stack"><h2><bdi>${view.name}</bdi></h2>
      <p>You are at this table as <b><bdi>${name}</bdi></b>${part}.</p>
      <div class="chips even">${roles ? nothing : next}${button("Leave the table", leave)}</div>
    </section>
  </div>`;
}
