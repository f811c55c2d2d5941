// @ts-check
// The page's only way to the solver. `make site` puts js/site/backend.js in this file's place.

/**
 * One try at a route of the HTTP API. The result is empty if nothing answered.
 * Only the static page gives a `trouble`: its words for what is wrong.
 * @param {string} route
 * @param {object | undefined} body
 * @param {AbortSignal} signal
 * @returns {Promise<{response?: Response, text?: string, trouble?: string}>}
 */
export async function attempt(route, body, signal) {
  try {
    const headers = { "Content-Type": "application/json" };
    const posting = body && { method: "POST", headers, body: JSON.stringify(body) };
    const response = await fetch(`api/${route}`, { ...posting, signal });
    return { response, text: await response.text() };
  } catch {
    return {};
  }
}
