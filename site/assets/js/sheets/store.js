// Sheets in the browser. Each is stored as {format: 1, source, state, undo, edited}, where the rules own `state`.

import { ask } from "../core/rules.js";
import { namesFrom, read, write } from "../core/storage.js";

const FORMAT = 1;
const MAX_UNDO = 30;

/** @typedef {{game: string, kind: string, name: string}} State */
/** @typedef {{format: number, source: string, state: State, undo: State[], edited?: string}} Stored */

/** Sheets that storage had no room for. They live while this tab does. @type {Map<string, Stored>} */
export const unsaved = new Map();

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

/** @type {(id: string) => Stored | undefined} */
export const stored = (id) => unsaved.get(id) ?? read(`sheet:${id}`);

export function allSheets() {
  const ids = new Set([...namesFrom("sheet:").map((name) => name.slice("sheet:".length)), ...unsaved.keys()]);
  return [...ids].sort().flatMap((id) => (stored(id)?.state ? [{ id, .../** @type {Stored} */ (stored(id)) }] : []));
}

/** @type {(id: string, sheet: Stored) => void} */
function save(id, sheet) {
  if (write(`sheet:${id}`, sheet) || write(`sheet:${id}`, { ...sheet, undo: [] })) unsaved.delete(id);
  else unsaved.set(id, sheet);
}

/**
 * @param {State} state
 * @param {string} source the address of the note that it came from
 */
export function add(state, source = "") {
  const id = `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 6)}`;
  save(id, { format: FORMAT, source, state, undo: [] });
  // Asks the browser not to clear this site's storage when space runs low.
  navigator.storage?.persist?.();
  return id;
}

/** @param {string} id */
export function remove(id) {
  unsaved.delete(id);
  write(`sheet:${id}`, undefined);
}

/**
 * Has the rules change the newest stored state. If another tab got in first, it starts again from that.
 * @param {string} id
 * @param {string} op
 * @param {object} args
 * @param {string} [edited] a run of typing in one field is one step to undo
 */
export async function change(id, op, args, edited) {
  for (;;) {
    const before = stored(id);
    if (!before) throw new Error("This sheet has been deleted.");
    const view = await ask(op, { state: before.state, ...args });
    if (JSON.stringify(stored(id)) !== JSON.stringify(before)) continue;
    const undo = edited && edited === before.edited ? before.undo : [...before.undo, before.state].slice(-MAX_UNDO);
    save(id, { ...before, state: view.state, undo, edited });
    return view;
  }
}

/** @param {string} id */
export function undo(id) {
  const sheet = stored(id);
  const state = sheet?.undo.at(-1);
  if (sheet && state) save(id, { ...sheet, state, undo: sheet.undo.slice(0, -1), edited: undefined });
}
