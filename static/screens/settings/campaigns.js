// Switches between campaigns, and makes, renames and deletes them.

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { newId } from "../../random.js";
import { closeDialog, complain, openDialog, tell } from "../../state.js";
import { eraseCampaign } from "../../store/backup.js";
import { anotherCampaign, campaigns, listCampaigns } from "../../store/campaigns.js";
import { openCampaign } from "../../store/play.js";
import { latestView } from "../../store/view.js";
import { button, fold, iconButton, nameBox, textForm } from "../../widgets/controls.js";
import { send, submit } from "../commands.js";
import { askIfAtTable } from "../together/loader.js";
import { exportOrComplain } from "./backup.js";

/** @type {(campaign: string, name: string) => Promise<unknown>} */
const rename = (campaign, name) => submit({ type: "rename campaign", name }, { campaign });

/** @param {string} name */
async function create(name) {
  const id = newId();
  await rename(id, name);
  openCampaign(id);
}

/** @param {Named} campaign */
async function restore({ id, name }) {
  if (!campaigns.heads.has(id)) return complain(`${name} has been erased for good.`);
  if (await send({ type: "delete campaign", deleted: false }, { campaign: id })) openCampaign(id);
}

/** @param {Named} campaign */
async function remove(campaign) {
  const { id, name } = campaign;
  if (!(await send({ type: "delete campaign", deleted: true }, { campaign: id }))) return;
  if (id === campaigns.open) openCampaign(anotherCampaign());
  tell(`${name} deleted.`, { label: "Undo", run: () => restore(campaign) });
}

/** @param {Named} campaign */
function confirmErasing({ id, name }) {
  const erased = () => {
    closeDialog();
    tell(`${name} erased.`); // This takes the place of any notice that offers Undo.
  };
  const erase = () => eraseCampaign(id).then(erased, complain);
  openDialog(
    "Erase for good?",
    () => html`<p><bdi>${name}</bdi> goes with its party and its log. This cannot be undone.</p>
      <div class="chips even">${button("Export it first", () => exportOrComplain(id), { icon: "download" })}${button("Erase", erase, { kind: "primary" })}</div>`,
  );
}

/** @param {Named} campaign */
function row(campaign) {
  const { id, name } = campaign;
  const open = id === campaigns.open;
  return html`<div class="item campaign">
    ${nameBox(`Name of ${name}`, name, (typed) => rename(id, typed))}
    ${button(html`${open ? "Playing" : "Switch"}<span class="unseen">: ${name}</span>`, () => openCampaign(id), { kind: "chip", pressed: open })}
    ${iconButton("download", `Export ${name}`, () => exportOrComplain(id), { disabled: !campaigns.heads.has(id) })}
    ${iconButton("trash-2", `Delete ${name}`, () => askIfAtTable(campaign, () => remove(campaign)), { disabled: !campaigns.heads.has(id) })}
  </div>`;
}

/** @param {Named} campaign */
const deletedRow = (campaign) =>
  html`<div class="item"><bdi>${campaign.name}</bdi>
    ${iconButton("archive-restore", `Restore ${campaign.name}`, () => restore(campaign))}
    ${iconButton("x", `Erase ${campaign.name} for good`, () => confirmErasing(campaign))}
  </div>`;

export function campaignsCard() {
  const all = listCampaigns();
  const deleted = all.filter((each) => each.deleted);
  const name = latestView()?.name;
  const unstored =
    name && !campaigns.heads.has(campaigns.open) ? [{ id: campaigns.open, name }] : [];
  const kept = [...all.filter((each) => !each.deleted), ...unstored];
  return html`<section class="card stack"><h2>Campaigns</h2>
    <p class="aside">Each has its own party, log, house rules, rulings and saved checks.</p>
    ${repeat(kept, ({ id }) => id, row)}
    ${textForm("New campaign’s name", "Start", create)}
    ${deleted.length ? fold("deleted campaigns", "Deleted", () => deleted.map(deletedRow)) : nothing}
  </section>`;
}
