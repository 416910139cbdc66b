// The last rolls on this site, newest first. Stored as {format: 1, entries}.

import { button } from "../controls/buttons.js";
import { read, write } from "../core/storage.js";
import { el } from "../site.js";
import { chatButton } from "./results.js";

const MAX_ENTRIES = 50;

/** @typedef {{title: string, label: string, text: string, roll?: string}} Entry */

/** @type {Entry[] | undefined} */
let unsaved;

/** @returns {Entry[]} */
function entries() {
  return unsaved ?? read("history")?.entries ?? [];
}

/**
 * @param {Entry} entry
 * @param {boolean} replacesLast
 */
export function remember(entry, replacesLast = false) {
  const kept = [entry, ...entries().slice(Number(replacesLast))].slice(0, MAX_ENTRIES);
  unsaved = write("history", { format: 1, entries: kept }) ? undefined : kept;
}

/** @param {(roll: string) => unknown} restore */
export function historyItems(restore) {
  const items = entries().map(({ title, label, text, roll }) =>
    el(
      "li",
      {},
      el("span", {}, el("b", {}, label), " ", el("small", {}, title)),
      roll && button("Set up again", () => restore(roll)),
      chatButton(text),
    ),
  );
  return items.length ? items : [el("li", {}, "Nothing rolled yet.")];
}
