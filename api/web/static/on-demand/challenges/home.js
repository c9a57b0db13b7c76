// The home page's challenges: those that wait for an answer, and whom the player can challenge.

import { randomHex } from "../../fairness/bytes.js";
import { query, request } from "../../net/api.js";
import { REFUSAL } from "../../net/documents.js";
import { withRetries } from "../../net/http.js";
import { session } from "../../net/session.js";
import { subscribe } from "../../net/socket.js";
import { DESCRIPTORS, descriptorOf } from "../../table/descriptors.js";
import { h } from "../../ui/dom.js";
import { playerName } from "../../ui/players.js";
import { art, button, panel, toggle } from "../../ui/widgets.js";
import { translate } from "../../words/index.js";
import { awaitAnswer, followChallenges, isSent, PLAYER, pendingChallenges } from "./mine.js";
import { t } from "./words.js";

/** @typedef {import("../../table/descriptors.js").Descriptor} Descriptor */
/** @typedef {import("./mine.js").Challenge} Challenge */

const MOST_RIVALS = 5;
const MET = `query ($me: ID!) {
  games(filter: { playerId: $me, status: FINISHED }, first: 20) {
    edges { node { myColors seats { player { id name isErased isBot } } } }
  }
  myAccount { blocked { id } }
  takesChallenges
}`;
const BOTS = `subscription { botsOnlineUpdates { kinds player ${PLAYER} } }`;
const RESULT = `{ ... on Challenge { id } ${REFUSAL} }`;
const SEND = `mutation ($input: ChallengeInput!) { result: challenge(input: $input) ${RESULT} }`;
const SET = `mutation ($takes: Boolean!) { result: setTakesChallenges(takes: $takes) { ${REFUSAL} } }`;

/** @param {"accept" | "decline"} verb @param {string} id */
const answer = (verb, id) =>
  withRetries(() =>
    request(`mutation ($id: ID!) { result: ${verb}Challenge(id: $id) ${RESULT} }`, { id }),
  );

/** The people that the player has played lately and not blocked, and whether they may ask. @param {string} me */
async function readMet(me) {
  /** @type {{games: {edges: {node: {myColors: Color[], seats: {player: Player & {isBot: boolean}}[]}}[]},
   *   myAccount: {blocked: Player[]} | null, takesChallenges: boolean}} */
  const { games, myAccount, takesChallenges } = await query(MET, { me });
  const leftOut = new Set([me, ...(myAccount?.blocked ?? []).map(({ id }) => id)]);
  const people = games.edges
    .flatMap(({ node }) => (node.myColors.length > 0 ? node.seats : []))
    .map(({ player }) => player)
    .filter(({ id, isBot, isErased }) => !leftOut.has(id) && !isBot && !isErased);
  const rivals = [...new Map(people.map((player) => [player.id, player])).values()];
  return { me, rivals: rivals.slice(0, MOST_RIVALS), takes: takesChallenges };
}

/** Two views: what waits for an answer, and whom to challenge. @param {AbortSignal} signal */
export function challenges(signal) {
  /** @type {{player: Player, kinds: Kind[]}[]} */
  let bots = [];
  /** @type {Awaited<ReturnType<typeof readMet>> | undefined} */
  let met;

  /** @param {Player} player @param {Descriptor} descriptor */
  async function send(player, { rulesField, defaultOptions }) {
    const rules = { [rulesField]: defaultOptions() };
    const input = { commandId: randomHex(), playerId: player.id, rules };
    awaitAnswer((await withRetries(() => request(SEND, { input }))).id);
    if (!signal.aborted) scrollTo(0, 0);
  }

  /** @param {boolean} takes */
  async function setTakes(takes) {
    await request(SET, { takes });
    if (met) met.takes = takes;
  }

  /** @param {Challenge} challenge */
  function pendingRow(challenge) {
    const { id, challenger, rival, rated, turnSeconds } = challenge;
    const descriptor = descriptorOf(challenge);
    const isMine = isSent(challenge);
    const terms = [
      translate(descriptor.name),
      descriptor.variantName?.(challenge),
      t("secondsATurn", { seconds: turnSeconds }),
      rated && t("ratedGame"),
    ];
    const title = isMine
      ? t("waitingForRival", { name: playerName(rival) })
      : t("invitesYou", { name: playerName(challenger) });
    return h(
      "li.entry.challenge",
      { key: id },
      art(descriptor.icon),
      h("span", {}, h("b", {}, title), h("small", {}, terms.filter(Boolean).join(" · "))),
      !isMine && button(t("accept"), () => answer("accept", id), { icon: "play", class: "go" }),
      button(t(isMine ? "cancel" : "decline"), () => answer("decline", id)),
    );
  }

  /** @param {Player} player @param {Descriptor[]} games */
  function playerRow(player, games) {
    const name = playerName(player);
    return h(
      "li.entry.challenge",
      { key: player.id },
      h("span", {}, h("b", {}, name)),
      h(
        "div.row",
        {},
        games.map((game) =>
          button(translate(game.name), () => send(player, game), {
            icon: game.icon,
            "aria-label": t("challengeAt", { name, game: translate(game.name) }),
          }),
        ),
      ),
    );
  }

  function pending() {
    const rows = pendingChallenges().map(pendingRow);
    const list = rows.length > 0 && panel(t("invitations"), "people", h("ul.entries", {}, rows));
    return h("div.challenges", { key: "challenges", role: "status" }, list);
  }

  /** @param {string} me */
  function metList(me) {
    async function load() {
      met = await readMet(me);
    }
    const rows = met?.rivals.map((player) => playerRow(player, DESCRIPTORS));
    return h(
      "details",
      { key: me, ontoggle: load },
      h("summary", {}, t("rivals")),
      met?.me === me && [h("ul.entries", {}, rows), toggle(t("takes"), met.takes, setTakes)],
    );
  }

  function whom() {
    const botRows = bots.map(({ player, kinds }) =>
      playerRow(
        player,
        DESCRIPTORS.filter(({ kind }) => kinds.includes(kind)),
      ),
    );
    const me = session()?.player.id;
    return (
      (botRows.length > 0 || me) &&
      panel(
        t("challenge"),
        "robot",
        botRows.length > 0 && [h("h3", {}, t("botsOnline")), h("ul.entries", {}, botRows)],
        me && metList(me),
      )
    );
  }

  followChallenges(signal);
  subscribe(signal, {
    query: BOTS,
    next: (list) => {
      bots = list;
    },
  });
  return { pending, whom };
}
