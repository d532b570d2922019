// Fetches the large files side by side, and tells the page how far they have come.

import { downloads } from "#built";
import { findSnapshot } from "../snapshot.js";

const totalBytes = Object.values(downloads).reduce((sum, { bytes }) => sum + bytes, 0);
const plainFetch = self.fetch;
let loadedBytes = 0;

postMessage(0);
export const keptSnapshot = findSnapshot();
// Counting bytes takes a copy of the response, and no compiled code is kept for one that is copied.
// With a snapshot the files are on the device, and nobody waits for the worker that makes one.
const isWatched = keptSnapshot.then((kept) => !kept && !location.href.endsWith("make-snapshot.js"));

/** @param {Response} response */
async function reportProgress(response) {
  const reader = response.body?.getReader();
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    loadedBytes += chunk.value.length;
    postMessage(loadedBytes / totalBytes);
  }
}

/**
 * @template Content
 * @param {{ path: string }} file
 * @param {(response: Response) => Promise<Content>} read
 */
async function download({ path }, read) {
  try {
    const response = await plainFetch(new URL(path, import.meta.url));
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    if (await isWatched) reportProgress(response.clone()).catch(() => {}); // `read` fails too.
    return await read(response);
  } catch (error) {
    throw new Error(`Could not load ${path.split("/").pop()}: ${Object(error).message}`);
  }
}

/** @param {Response} response */
function compile(response) {
  // Browsers insist on this type, and not every host knows it. They keep compiled code only for
  // a response that is left as it came.
  const headers = { "Content-Type": "application/wasm" };
  const typed = response.headers.get("Content-Type") === headers["Content-Type"];
  return WebAssembly.compileStreaming(typed ? response : new Response(response.body, { headers }));
}

/** @param {Response} response */
async function unpack({ body }) {
  const zip = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await zip.arrayBuffer());
}

export const program = download(downloads.program, compile);
export const library = download(downloads.library, unpack);
export const application = download(downloads.application, unpack);
