// "Check the dice" in a replay: runs the check, and shows what it found.

import { savedEvidence } from "../../fairness/evidence.js";
import { readGame } from "../../net/api.js";
import { h } from "../../ui/dom.js";
import { art, panel } from "../../ui/widgets.js";
import { translate } from "../../words/index.js";
import { t } from "../words.js";
import { audit } from "./audit.js";

/** @param {GameLog} log @param {CheckDraws<any>} [checkDraws] @returns {Promise<() => View>} */
export async function checkDice(log, checkDraws) {
  const { fairness } = await readGame(
    log.ref,
    "{ fairness { commitment seed entropy { digest } } }",
  );
  const findings = await audit(log, fairness, checkDraws, savedEvidence(log.ref.id));
  return () => verdict(findings, log.game.seeded);
}

/** @param {Finding[]} findings @param {boolean} isSeeded */
function verdict(findings, isSeeded) {
  const isSound = findings.every(([, results]) => !results.includes(false));
  const rows = findings.map(([subject, results]) => {
    const matched = results.filter(Boolean).length;
    const isUnchecked = results.includes(null);
    return h(
      "li.entry",
      {},
      art(isUnchecked ? "secret" : matched === results.length ? "check" : "no-entry"),
      h(
        "span",
        {},
        h("b", {}, translate(subject)),
        h(
          "small",
          {},
          isUnchecked
            ? t("audit.unchecked")
            : t("audit.matched", { matched, count: results.length }),
        ),
      ),
    );
  });
  const created = (/** @type {HTMLElement} */ element) => element.focus();
  return h(
    "div.audit",
    { tabindex: -1, created },
    panel(
      t(isSound ? "audit.sound" : "audit.unsound"),
      "die",
      isSeeded && h("p.callout", {}, t("seeded")),
      h("ul.entries", {}, rows),
      h("p.quiet", {}, t("audit.limit")),
    ),
  );
}
