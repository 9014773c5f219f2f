// Downloads Python for the browser, once for all the workers of this page.

/** @typedef {{parts: Record<string, [path: string, bytes: number]>, editor: string}} Contents */

/** @type {Promise<Contents | null> | undefined} */
let contents;
/** @type {Promise<Record<string, ArrayBuffer>> | undefined} */
let parts;

/** @param {string} path from the top of the site, which may be in a subfolder */
export const addressOf = (path) => new URL(`../${path}`, import.meta.url).href;

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function get(path, options) {
  const response = await fetch(addressOf(path), options);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

/** Null in a simulator whose runtime has not been fetched. */
export function runtimeContents() {
  contents ??= get("runtime/contents.json", { cache: "no-cache" }).then((response) => response.json());
  return contents;
}

/** @param {(percent: number) => void} onProgress only the first caller hears it */
export function download(onProgress) {
  parts ??= downloadParts(onProgress);
  return parts;
}

/** @param {(percent: number) => void} onProgress */
async function downloadParts(onProgress) {
  const wanted = Object.entries((await runtimeContents())?.parts ?? {});
  const total = wanted.reduce((sum, [, [, bytes]]) => sum + bytes, 0);
  let arrived = 0;
  let hasFailed = false;
  const counter = () =>
    new TransformStream({
      transform(chunk, onward) {
        arrived += chunk.length;
        if (!hasFailed) onProgress(Math.floor((100 * arrived) / total));
        onward.enqueue(chunk);
      },
    });
  const each = wanted.map(async ([name, [path]]) => {
    const counted = (await get(path)).body?.pipeThrough(counter());
    return [name, await new Response(counted).arrayBuffer()];
  });
  try {
    return Object.fromEntries(await Promise.all(each));
  } catch (error) {
    hasFailed = true; // the other parts are still arriving
    throw error;
  }
}
