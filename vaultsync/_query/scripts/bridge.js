// The one way out of a script: questions that Python answers.

const world = /** @type {any} */ (globalThis);
const askParent = /** @type {(question: string) => string} */ (world.askParent);
delete world.askParent;

/** How each `$type` that arrives becomes a value. @type {Record<string, (data: any) => unknown>} */
export const revivers = {};

/** @param {unknown} value */
export function stringify(value) {
  return JSON.stringify(value, (_key, each) => {
    if (typeof each === "number" && !Number.isFinite(each)) return { $type: "number", text: String(each) };
    return each instanceof Set ? [...each] : (each ?? null);
  });
}

/**
 * @param {string} question
 * @param {...unknown} details
 * @returns {any}
 */
export function ask(question, ...details) {
  const reply = JSON.parse(askParent(stringify([question, ...details])), (_key, each) =>
    each?.$type ? revivers[each.$type](each) : each,
  );
  if (reply.error) throw new Error(reply.error);
  return reply.value;
}

/**
 * An error that Python explains by its name.
 * @param {string} name
 * @param {string} message
 */
export function refusal(name, message) {
  return Object.assign(new Error(message), { name });
}
