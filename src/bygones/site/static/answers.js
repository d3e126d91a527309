/** Answers that were recorded when the site was built. */

import { settings } from "./settings.js";

const recorded = new Map(
  settings.answers.map(([path, body, type, files]) => [keyOf(path, body), { type, files }]),
);

/**
 * @param {string} address As in `transport.js`.
 * @param {unknown} body
 * @returns {Promise<Response> | undefined}
 */
export function recordedAnswer(address, body) {
  const [path, search] = address.split("?");
  const query = new URLSearchParams(search);
  const language = query.get("language") ?? "en";
  query.delete("language");
  if (String(query) || body instanceof Blob) return undefined;
  const found = recorded.get(keyOf(path, body ? JSON.parse(String(body)) : null));
  return found && inflated(found.files[language] ?? found.files[settings.languages[0]], found.type);
}

/**
 * @param {string} file
 * @param {string} type
 */
async function inflated(file, type) {
  const { ok, status, body } = await fetch(file);
  const content = ok ? body?.pipeThrough(new DecompressionStream("gzip")) : null;
  return new Response(content, { status, headers: { "Content-Type": type } });
}

/**
 * The same however the keys of `body` are ordered, and whether a number is given as text.
 * @param {string} path
 * @param {unknown} body
 */
function keyOf(path, body) {
  return JSON.stringify([path, body], (_, value) => {
    if (value?.constructor === Object) return Object.entries(value).sort();
    return typeof value === "number" ? String(value) : value;
  });
}
