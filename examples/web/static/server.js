// One request to the server, which ends in an answer or a Refusal and never hangs.

const PATIENCE_MS = 10_000;

/** Why something was not done, with the library's reason code and facts where it gave them. */
export class Refusal extends Error {
  constructor({ error, reason, facts }) {
    super(error);
    Object.assign(this, { error, reason, facts });
  }
}

/** Get a path under /api/tables or, with a body, post to it. */
export async function call(path, body) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), PATIENCE_MS);
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let response, answer;
  try {
    response = await fetch(`/api/tables${path}`, { ...post, signal: request.signal });
    answer = await response.json();
  } catch {
    throw new Refusal({ reason: "no_answer" });
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw new Refusal(answer);
  return answer;
}
