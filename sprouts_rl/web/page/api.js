// The server's routes. docs/play.md describes them.

export class Refusal extends Error {
  constructor({ error, at }) {
    super(error);
    this.at = at;
  }
}

export async function call(route, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  let response;
  try {
    response = await fetch(`v1/${route}`, body && { ...post, body: JSON.stringify(body) });
  } catch {
    throw new Error("the server does not answer. Is sprouts-rl play still running?");
  }
  if (response.ok) return response.json();
  const problem = await response.json().catch(() => ({ error: response.statusText }));
  throw response.status === 422 ? new Refusal(problem) : new Error(problem.error);
}

export function sentence(text) {
  return text[0].toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}
