// How the console reads from the server.

import { query } from "../../../net/api.js";
import { Refused } from "../../../net/http.js";
import { h, redraw } from "../../../ui/dom.js";
import { refusalMessage } from "../../../ui/notices.js";
import { button } from "../../../ui/widgets.js";
import { t } from "./words.js";

export const PLAYER = "{ id name isErased }";
export const REPORT = `{ id at reason isOpen player ${PLAYER} }`;

/**
 * One field of `Moderation`. It may use `$id`, `$name` and `$before`.
 * @param {string} field @param {{id?: string, name?: string, before?: string}} [variables]
 */
export async function read(field, variables = {}) {
  const types = { id: "ID!", name: "String!", before: "ID" };
  const declared = Object.entries(types)
    .filter(([name]) => field.includes(`$${name}`))
    .map(([name, type]) => `$${name}: ${type}`);
  const head = declared.length ? `query (${declared})` : "";
  const { moderation } = await query(`${head} { moderation { found: ${field} } }`, variables);
  if (!moderation) throw new Refused({ code: "NOT_ALLOWED", reason: "NOT_A_MODERATOR" });
  return moderation.found;
}

/** An answer that is asked for at once, and again on `reload`. @template T */
export class Reading {
  /** Undefined until it comes. @type {T | undefined} */
  value;
  /** @type {Refusal | null} */
  #refusal = null;
  #isAsking = false;
  #isStale = false;
  #ask;

  /** @param {() => Promise<T>} ask */
  constructor(ask) {
    this.#ask = ask;
    this.reload();
  }

  /** One request at a time, so that an old answer never replaces a newer one. */
  reload = async () => {
    this.#isStale = true;
    if (this.#isAsking) return;
    this.#isAsking = true;
    try {
      while (this.#isStale) {
        this.#isStale = false;
        this.value = await this.#ask();
        this.#refusal = null;
      }
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#refusal = error.refusal;
    } finally {
      this.#isAsking = false;
      redraw();
    }
  };

  /** @param {(value: T) => View} draw */
  view(draw) {
    if (this.#refusal)
      return h(
        "p.row",
        { role: "alert" },
        refusalMessage(this.#refusal),
        button(t("refresh"), this.reload, { icon: "turn" }),
      );
    return this.value === undefined ? h("p.quiet", {}, t("loading")) : draw(this.value);
  }
}
