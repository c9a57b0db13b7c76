// "Play now": waits for somebody who wants the same game.

import { request } from "../net/api.js";
import { REFUSAL } from "../net/documents.js";
import { withRetries } from "../net/http.js";
import { subscribe } from "../net/socket.js";
import { defaultRules } from "../table/create-table.js";
import { descriptorAt } from "../table/descriptors.js";
import { COLORS } from "../table/seats.js";
import { h, redraw } from "../ui/dom.js";
import { gameAddress, go, link } from "../ui/navigation.js";
import { refusalMessage } from "../ui/notices.js";
import { art, button, errorScreen } from "../ui/widgets.js";
import { t } from "../words/index.js";

const TICKET = "{ botsOffered game { id } }";
const ANSWER = `{ __typename ... on Ticket ${TICKET} ${REFUSAL} }`;

/** @type {Page} */
export function matchPage(route) {
  const { signal } = route;
  let offersBots = false;
  let isMatched = false;
  /** @type {(() => string) | undefined} */
  let problem;

  /** @param {{botsOffered: boolean, game: {id: string} | null}} ticket */
  function take({ botsOffered, game }) {
    offersBots = botsOffered;
    isMatched = game !== null;
    if (game && !signal.aborted) go(gameAddress(game.id), { replace: true });
  }

  async function queue() {
    const mutation = `mutation ($rules: RulesInput!) { result: quickMatch(input: { rules: $rules }) ${ANSWER} }`;
    take(await withRetries(() => request(mutation, { rules: defaultRules(descriptorAt(route)) })));
    // The server keeps the player in the queue for as long as this subscription is open.
    subscribe(signal, {
      query: `subscription { ticketUpdates ${TICKET} }`,
      next: take,
      failed: (refusal) => {
        problem = () => refusalMessage(refusal);
      },
      completed: () => {
        problem = () => t("searchEnded");
      },
    });
  }

  queue()
    .catch((error) => {
      problem = () => refusalMessage(error.refusal);
    })
    .finally(redraw);
  signal.addEventListener(
    "abort",
    () => isMatched || request(`mutation { result: cancelQuickMatch ${ANSWER} }`),
  );

  const withBots = async () => take(await request(`mutation { result: playWithBots ${ANSWER} }`));
  return () =>
    problem
      ? errorScreen(problem())
      : h(
          "section.panel.lone",
          {},
          h(
            "div.winners.parade",
            {},
            COLORS.map((color) => art(`pawn-${color}`, "hopping")),
          ),
          h("h1", {}, t("searching")),
          h("div", { role: "status" }, offersBots && h("p", {}, t("nobodyYet"))),
          h(
            "div.row",
            {},
            offersBots && button(t("playBot"), withBots, { icon: "robot", class: "go big" }),
            link("button", "/", t("cancel")),
          ),
        );
}
