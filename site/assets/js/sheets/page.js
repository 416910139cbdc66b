// The sheets page: the list of sheets, or the one that the address names.

import { button } from "../controls/buttons.js";
import { ask, formsData, startingNotice, warmUp } from "../core/rules.js";
import { visit } from "../reading/navigation.js";
import { el, gameData } from "../site.js";
import { sheetView } from "./sheet.js";
import * as store from "./store.js";

const MAX_IMPORT_BYTES = 2_000_000;

/** @param {string} query */
const address = (query) => new URL(location.pathname + query, location.href);

/** @param {HTMLElement} page */
export async function enhance(page) {
  const refusal = el("p", { class: "vs-refusal", role: "alert" });
  const content = el("div");
  page.replaceChildren(startingNotice(), refusal, content);
  warmUp();
  /** @param {() => Promise<string>} make gives the new sheet's id */
  const begin = (make) =>
    make().then(
      (id) => visit(address(`?sheet=${id}`)),
      (error) => (refusal.textContent = error.message),
    );
  try {
    const id = await wantedSheet();
    content.append(...(store.stored(id)?.state ? sheetView(id, () => visit(address(""))) : await listView(begin)));
  } catch (error) {
    refusal.textContent = /** @type {Error} */ (error).message;
  }
}

/** A character's note leads to the player's own copy if there is one, whatever the note now says. */
async function wantedSheet() {
  const query = new URLSearchParams(location.search);
  const source = query.get("character");
  if (source === null) return query.get("sheet") ?? "";
  const character = (await gameData()).characters.find((/** @type {any} */ each) => each.url === source);
  const id =
    store.allSheets().findLast((sheet) => sheet.source === source)?.id ?? (character && (await fromNote(character)));
  if (id) history.replaceState(history.state, "", address(`?sheet=${id}`));
  return id ?? "";
}

/** @param {any} character */
async function fromNote({ url, ...character }) {
  return store.add((await ask("sheet.new", character)).state, url);
}

/** @param {File} file */
async function imported(file) {
  if (file.size > MAX_IMPORT_BYTES) throw new Error("This file is too large to be a sheet.");
  const state = await new Response(file).json().catch(() => null);
  return store.add((await ask("sheet.view", { state })).state);
}

/** @param {(make: () => Promise<string>) => unknown} begin */
async function listView(begin) {
  /** @type {[{games: {name: string, title: string, sheets: {kind: string, title: string}[]}[]}, {characters: any[]}]} */
  const [{ games }, { characters }] = await Promise.all([formsData(), gameData()]);
  /** @param {{game: string, kind: string}} sheet */
  const about = ({ game, kind }) => {
    const known = games.find((each) => each.name === game);
    return el(
      "small",
      {},
      ` ${known?.title ?? game}: ${known?.sheets.find((each) => each.kind === kind)?.title ?? kind}`,
    );
  };
  const own = store
    .allSheets()
    .map(({ id, state }) =>
      el("li", {}, el("a", { href: address(`?sheet=${id}`).href }, state.name || "Unnamed"), about(state)),
    );
  const notes = characters.map((each) =>
    el(
      "li",
      {},
      button(each.name, () => begin(() => fromNote(each))),
      about(each),
    ),
  );
  const blanks = games.map(({ name: game, title, sheets }) =>
    el(
      "div",
      { class: "vs-actions", role: "group", "aria-label": title },
      el("small", {}, title),
      sheets.map(({ kind, title }) =>
        button(title, () => begin(async () => store.add((await ask("sheet.new", { game, kind })).state))),
      ),
    ),
  );
  const file = el("input", {
    type: "file",
    accept: ".json",
    onchange: ({ target }) => target.files[0] && begin(() => imported(target.files[0])),
  });
  return [
    el("h2", {}, "On this device"),
    own.length
      ? el("ul", { class: "vs-listing" }, own)
      : el("p", { class: "vs-empty" }, "No sheets yet. They stay in this browser."),
    ...(notes.length ? [el("h2", {}, "New, from a note"), el("ul", { class: "vs-choices" }, notes)] : []),
    el("h2", {}, "New and blank"),
    ...blanks,
    el("label", { class: "vs-input", "data-kind": "text" }, el("span", {}, "Import a sheet"), file),
  ];
}
