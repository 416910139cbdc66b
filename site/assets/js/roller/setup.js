// The set-up in the tray: which form is shown, and what each form holds.

import { ask, formsData } from "../core/rules.js";

/** @typedef {{name: string, title: string, game: string, about: string, inputs: import("../controls/fields.js").Input[]}} Form */

/** @type {{forms: Form[], rolls: object[]}} */
const { forms, rolls } = await formsData();
/** @type {Record<string, Record<string, any>>} */
const held = {};

export const allForms = forms;
export let form = forms[0];
/** Whether these tags have been rolled with. The next tap then starts a new action. */
export let isSpent = false;

/** @type {(op: string, args: object) => Promise<any>} */
export const askRules = (op, args) => ask(op, { ...args, rolls });

export function values() {
  return (held[form.name] ??= Object.fromEntries(form.inputs.map((input) => [input.name, input.default])));
}

/** Each tag in the set-up, with its input. */
export function tags() {
  const lists = form.inputs.filter((input) => input.kind === "tags");
  return lists.flatMap((input) => /** @type {string[]} */ (values()[input.name]).map((tag) => ({ tag, input })));
}

/** @param {string} name */
export function choose(name) {
  if (name !== form.name) dropSpentTags();
  form = forms.find((each) => each.name === name) ?? form;
}

/** @param {string | undefined} game */
export function chooseGame(game) {
  if (game && form.game !== game) choose(game);
}

/** @param {Record<string, unknown>} changes */
export function change(changes) {
  Object.assign(values(), changes);
  isSpent = false;
}

export function clear() {
  delete held[form.name];
}

export function markSpent() {
  isSpent = true;
}

function dropSpentTags() {
  if (isSpent) change(Object.fromEntries(tags().map(({ input }) => [input.name, []])));
  isSpent = false;
}

/** The set-up as the rules write it. @returns {Promise<{roll: string, problem: string}>} */
export function written() {
  return askRules("write", { form: form.name, values: values() });
}

/**
 * @param {string} roll
 * @param {boolean} onto whether to keep what `roll` does not mention
 */
export async function load(roll, onto) {
  dropSpentTags();
  const present = onto && form.game ? (await written().catch(() => undefined))?.roll : "";
  adopt(await askRules("parse", { roll, onto: present ?? "" }));
}

/**
 * @param {string} tag
 * @param {string} input
 */
export async function tap(tag, input) {
  dropSpentTags();
  adopt(await askRules("tap", { roll: (await written()).roll, tag, input }));
}

/** @param {{form: string, values: Record<string, unknown>}} state */
function adopt(state) {
  choose(state.form);
  held[form.name] = state.values;
}
