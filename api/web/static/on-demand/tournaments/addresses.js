// The addresses of a tournament's screens.

/**
 * The code lets in somebody who is no member.
 * @param {{id: string, code?: string | null}} ref @param {Record<string, string>} [more]
 */
export function tournamentAddress({ id, code }, more = {}) {
  const parameters = new URLSearchParams({ ...(code && { code }), ...more }).toString();
  return `/tournaments/${id}${parameters && `?${parameters.replace(/=$/, "")}`}`;
}
