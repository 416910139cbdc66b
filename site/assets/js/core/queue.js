/**
 * Runs tasks one after another, so that a quick second tap builds on the first.
 * @param {(error: Error) => void} failed
 * @returns {(task: () => unknown) => Promise<unknown>}
 */
export function queue(failed) {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  return (task) => (last = last.then(task).catch(failed));
}
