// The game master's side: the code to join by, and the seats.

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { wakeLockProblem } from "../../platform/wake-lock.js";
import { redraw, tell } from "../../state.js";
import { latestView } from "../../store/view.js";
import { leave, session } from "../../sync/session.js";
import { button, iconButton, link, select } from "../../widgets/controls.js";
import { problemNote } from "../../widgets/waiting.js";
import { send } from "../commands.js";
import { lastCheck } from "../navigation.js";
import { invitationCard } from "./invitation.js";
import { confirm, lamp } from "./parts.js";

/** @typedef {import("../../sync/host.js").Host} Host */

export function closeTable() {
  const { host } = session;
  const untold = host && !host.connection.up && host.seats.length;
  leave();
  if (untold) tell("The table is closed. The players are told once this device connects again.");
}

/**
 * @param {Host} host
 * @param {SeatView} seat
 */
function seatRow(host, { id: seat, name, watching, characters }) {
  const here = host.isConnected(seat);
  const absence = host.absenceOf(seat) === "cut off" ? "Cut off" : "Other version";
  const free = (latestView()?.roles ?? []).filter(
    ({ id, taken }) => !taken || characters.some((own) => own.id === id),
  );
  /** @type {[string, string][]} */
  const options = free.map((role) => [role.id, role.name]);
  options.unshift(["", characters.length > 1 ? "No characters" : "No character"]);
  /** @param {string} who */
  const cast = (who) => send({ type: "cast", seat, who: who || null }).then(redraw);
  // A player has one character in each game.
  const choices = (characters.length ? characters : [{ id: "" }]).map(({ id }, index) =>
    select(`${name} ${index ? "also " : ""}plays`, options, id, cast),
  );
  const words = html`<bdi>${name}</bdi> sees nothing more of the table. Their character and their rolls stay.`;
  const remove = () => confirm("Remove this seat?", words, "Remove", () => host.remove(seat));
  return html`<li class="seat" data-testid="seat">
    <div><b><bdi>${name}</bdi></b><small>${lamp(here, here ? "Connected" : absence)}</small></div>
    ${watching ? html`<span class="aside">Table view</span>` : html`<div class="stack">${choices}</div>`}
    ${iconButton("x", `Remove ${name}`, remove)}
  </li>`;
}

/** @param {Host} host */
export function hostScreen(host) {
  const { seats, connection } = host;
  const words = "Every device leaves it, and its link stops working. The campaign stays here.";
  const close = () => confirm("Close the table?", words, "Close it", closeTable);
  return html`${connection.up === false ? problemNote(`${connection.problem} This page keeps trying.`) : nothing}
    <div class="cards">
      ${invitationCard(host)}
      <section class="card stack"><h2>Seats</h2>
        <p class="row" data-testid="connection">${lamp(Boolean(connection.up), connection.up ? "The table is open" : "Not connected")}</p>
        ${
          seats.length
            ? html`<ul class="seat-list">${repeat(
                seats,
                ({ id }) => id,
                (seat) => seatRow(host, seat),
              )}</ul>`
            : html`<p>Whoever scans the code shows up here, for you to admit.</p>`
        }
        <p class="aside">Keep Oddsbones open on this device: it throws the dice and keeps the campaign for everyone. ${wakeLockProblem()}</p>
        <div class="chips even">${link("Play", lastCheck(), { icon: "dices", kind: "primary" })}${button("Close the table", close)}</div>
      </section>
    </div>`;
}
