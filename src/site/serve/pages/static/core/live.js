// Follows a submission, a run or a search until it is done, across restarts of the server.

import { get, pause } from "./api.js";

/**
 * @param {string} path @param {(task: Api.Task) => void} onChange @param {AbortSignal} signal
 * @returns {Promise<Api.Task>}
 */
export async function follow(path, onChange, signal) {
  for (;;) {
    signal.throwIfAborted();
    const streamed = await stream(path, onChange, signal);
    if (streamed) return streamed;
    // A broken stream does not say why. A plain request does, and waits for the server.
    const task = await get(path, signal);
    onChange(task);
    if (task.state === "done") return task;
    await pause(1000);
  }
}

/**
 * @param {string} path @param {(task: Api.Task) => void} onChange @param {AbortSignal} signal
 * @returns {Promise<Api.Task | null>}
 */
function stream(path, onChange, signal) {
  return new Promise((resolve) => {
    const events = new EventSource(`api/${path}/events`);
    const end = (/** @type {Api.Task | null} */ task) => {
      events.close();
      resolve(task);
    };
    signal.addEventListener("abort", () => end(null));
    events.onerror = () => end(null);
    events.onmessage = ({ data }) => {
      const task = JSON.parse(data);
      if (task.state === "done") end(task);
      onChange(task);
    };
  });
}
