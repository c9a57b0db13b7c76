// The home page's challenges: those that wait for an answer, and whom the player can challenge.

import { randomHex } from "../../fairness/bytes.js";
import { GAMES } from "../../games.js";
import { listGames, query, request } from "../../net/api.js";
import { REFUSAL } from "../../net/documents.js";
import { withRetries } from "../../net/http.js";
import { session, sessionEvents } from "../../net/session.js";
import { subscribe } from "../../net/socket.js";
import { DESCRIPTORS, descriptorOf, isKnown } from "../../table/descriptors.js";
import { h, redraw } from "../../ui/dom.js";
import { gameAddress, go } from "../../ui/navigation.js";
import { showNotice } from "../../ui/notices.js";
import { playerName } from "../../ui/players.js";
import { art, button, panel, toggle } from "../../ui/widgets.js";
import { translate } from "../../words/index.js";
import { t } from "./words.js";

/** @typedef {import("../../table/descriptors.js").Descriptor} Descriptor */
/**
 * @typedef {{id: string, status: string, kind: Kind, rated: boolean, turnSeconds: number, rules: any,
 *   gameId: string | null, challenger: Player, rival: Player}} Challenge
 */

const MOST_RIVALS = 5;
const PLAYER = "{ id name isErased }";
const RULES = GAMES.map(({ selections }) => selections.RULES).join(" ");
const MINE = `subscription { challengeUpdates {
  id status kind rated turnSeconds gameId rules { ${RULES} } challenger ${PLAYER} rival ${PLAYER}
} }`;
const BOTS = `subscription { botsOnlineUpdates { kinds player ${PLAYER} } }`;
const RESULT = `{ ... on Challenge { id } ${REFUSAL} }`;
const SEND = `mutation ($input: ChallengeInput!) { result: challenge(input: $input) ${RESULT} }`;
const SET = `mutation ($takes: Boolean!) { result: setTakesChallenges(takes: $takes) { ${REFUSAL} } }`;

/** @param {"accept" | "decline"} verb @param {string} id */
const answer = (verb, id) =>
  withRetries(() =>
    request(`mutation ($id: ID!) { result: ${verb}Challenge(id: $id) ${RESULT} }`, { id }),
  );

/** Two views: what waits for an answer, and whom to challenge. @param {AbortSignal} signal */
export function challenges(signal) {
  /** @type {Challenge[]} */
  let mine = [];
  /** Only the end of one that this page has sent or shown is news. @type {Set<string>} */
  const awaited = new Set();
  /** @type {{player: Player, kinds: Kind[]}[]} */
  let bots = [];
  /** @type {Player[]} */
  let rivals = [];
  let takes = true;
  let following = new AbortController();
  const me = () => session()?.player.id;

  function reactToAnswers() {
    for (const { id, status, gameId, challenger, rival } of mine) {
      if (status === "PENDING") awaited.add(id);
      else if (!awaited.delete(id) || signal.aborted) continue;
      else if (gameId) go(gameAddress(gameId));
      else if (challenger.id === me() && status !== "CANCELLED")
        showNotice(t("noAnswer", { name: playerName(rival) }));
    }
  }

  function follow() {
    following.abort();
    following = new AbortController();
    [mine, rivals] = [[], []];
    if (!session()) return;
    const next = (/** @type {Challenge[]} */ list) => {
      mine = list.filter(isKnown);
      reactToAnswers();
    };
    subscribe(following.signal, { query: MINE, next });
  }

  async function loadRivals() {
    const [{ games }, settings] = await Promise.all([
      listGames({ playerId: me(), status: "FINISHED" }, 20),
      query("{ takesChallenges }"),
    ]);
    const met = games
      .filter((game) => game.myColors.length > 0)
      .flatMap((game) => game.seats.filter((seat) => !seat.botLevel).map((seat) => seat.player))
      .filter((player) => player.id !== me() && !player.isErased);
    rivals = [...new Map(met.map((player) => [player.id, player])).values()].slice(0, MOST_RIVALS);
    takes = settings.takesChallenges;
    redraw();
  }

  /** @param {Player} player @param {Descriptor} descriptor */
  async function send(player, { rulesField, defaultOptions }) {
    const rules = { [rulesField]: defaultOptions() };
    const input = { commandId: randomHex(), playerId: player.id, rules };
    awaited.add((await withRetries(() => request(SEND, { input }))).id);
    reactToAnswers(); // a bot may have answered already
    scrollTo(0, 0);
  }

  /** @param {boolean} wanted */
  async function setTakes(wanted) {
    await request(SET, { takes: wanted });
    takes = wanted;
  }

  /** @param {Challenge} challenge */
  function pendingRow(challenge) {
    const { id, challenger, rival, rated, turnSeconds } = challenge;
    const descriptor = descriptorOf(challenge);
    const isMine = challenger.id === me();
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
      games.map((game) =>
        button(translate(game.name), () => send(player, game), {
          icon: game.icon,
          "aria-label": t("challengeAt", { name, game: translate(game.name) }),
        }),
      ),
    );
  }

  function pending() {
    const rows = mine.filter(({ status }) => status === "PENDING").map(pendingRow);
    const list = rows.length > 0 && panel(t("invitations"), "people", h("ul.entries", {}, rows));
    return h("div.challenges", { key: "challenges", role: "status" }, list);
  }

  function whom() {
    const botRows = bots.map(({ player, kinds }) =>
      playerRow(
        player,
        DESCRIPTORS.filter(({ kind }) => kinds.includes(kind)),
      ),
    );
    const rivalRows = rivals.map((player) => playerRow(player, DESCRIPTORS));
    return (
      (botRows.length > 0 || session()) &&
      panel(
        t("challenge"),
        "robot",
        botRows.length > 0 && [h("h3", {}, t("botsOnline")), h("ul.entries", {}, botRows)],
        session() &&
          h(
            "details",
            { key: me(), ontoggle: loadRivals },
            h("summary", {}, t("rivals")),
            h("ul.entries", {}, rivalRows),
            toggle(t("takes"), takes, setTakes),
          ),
      )
    );
  }

  follow();
  subscribe(signal, {
    query: BOTS,
    next: (list) => {
      bots = list;
    },
  });
  sessionEvents.addEventListener("change", follow, { signal });
  signal.addEventListener("abort", () => following.abort());
  return { pending, whom };
}
