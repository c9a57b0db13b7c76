// "Play now": waits for somebody who wants the same game.

import { command, query, request } from "../../net/api.js";
import { LISTING, REFUSAL } from "../../net/documents.js";
import { withRetries } from "../../net/http.js";
import { subscribe } from "../../net/socket.js";
import { againstBot } from "../../table/create-table.js";
import { descriptorAt, descriptorOf, isKnown } from "../../table/descriptors.js";
import { BOT_LEVELS, COLORS, namesOf } from "../../table/seats.js";
import { h, redraw } from "../../ui/dom.js";
import { gameAddress, go, link } from "../../ui/navigation.js";
import { refusalMessage } from "../../ui/notices.js";
import { waiting } from "../../ui/waiting.js";
import { art, button } from "../../ui/widgets.js";
import { t, translate } from "../../words/index.js";

const TICKET = "{ botsOffered otherPacks game { id } }";
const ANSWER = `{ __typename ... on Ticket ${TICKET} ${REFUSAL} }`;
const JOIN = `mutation ($rules: RulesInput!) { result: quickMatch(input: { rules: $rules }) ${ANSWER} }`;
const CANCEL = `mutation { result: cancelQuickMatch ${ANSWER} }`;

/** @typedef {{botsOffered: boolean, otherPacks: string[], game: {id: string} | null}} Ticket */

/** The player's last match, if they still play it. @returns {Promise<Listing | null>} */
async function unfinishedMatch() {
  /** @type {Listing | undefined} */
  const game = (await query(`{ myTicket { game { ${LISTING} } } }`)).myTicket?.game;
  if (game?.status !== "PLAYING" || !isKnown(game)) return null;
  return game.seats.some((seat) => !seat.resigned && game.myColors.includes(seat.color))
    ? game
    : null;
}

/** @type {Page} */
export function page(route) {
  const { signal } = route;
  const descriptor = descriptorAt(route);
  const level = BOT_LEVELS.find((each) => each === route.query.get("level")) ?? "EASY";
  let options = descriptor.defaultOptions();
  /** Ends the subscription, which is what keeps the player in the queue. @type {AbortController | null} */
  let search = null;
  /** @type {() => View} */
  let view = () => searching({ botsOffered: false, otherPacks: [], game: null });

  /** @param {string} id */
  const enter = (id) => go(gameAddress(id), { replace: !signal.aborted });

  /** Shows a refusal in the place of the wait. @param {() => Promise<unknown>} step */
  async function attempt(step) {
    try {
      await step();
    } catch (error) {
      const { refusal } = /** @type {{refusal?: Refusal}} */ (error);
      if (!refusal) throw error;
      view = () => stopped(refusalMessage(refusal));
    }
    redraw();
  }

  async function begin() {
    const game = await unfinishedMatch();
    if (game) view = () => stillPlaying(game);
    else await join();
  }

  async function join() {
    if (signal.aborted) return;
    const rules = { [descriptor.rulesField]: options };
    const ticket = await withRetries(() => request(JOIN, { rules }));
    const wasFollowing = search !== null;
    search ??= new AbortController();
    if (signal.aborted) return leaveQueue();
    take(ticket);
    if (search && !wasFollowing) follow(search.signal);
  }

  /** @param {AbortSignal} until */
  function follow(until) {
    /** @param {() => string} reason */
    const stop = (reason) => {
      search = null;
      view = () => stopped(reason());
    };
    subscribe(until, {
      query: `subscription { ticketUpdates ${TICKET} }`,
      next: take,
      failed: (refusal) => stop(() => refusalMessage(refusal)),
      completed: () => stop(() => t("searchEnded")),
    });
  }

  /** @param {Ticket} ticket */
  function take(ticket) {
    view = () => searching(ticket);
    if (!ticket.game) return;
    search?.abort();
    search = null;
    enter(ticket.game.id);
  }

  /** If a match came first, somebody is waiting there and a clock runs, so the player is taken to it. */
  async function leaveQueue() {
    if (!search) return false;
    search.abort();
    search = null;
    const { game } = await withRetries(() => request(CANCEL));
    if (game) enter(game.id);
    return Boolean(game);
  }

  /** The same game as the home page's "Play a bot", so that the difficulty sets the cards too. */
  async function playBot() {
    const wasMatched = await leaveQueue();
    if (wasMatched) return;
    const id = await againstBot(descriptor, level);
    if (!signal.aborted) enter(id);
  }

  /** @param {boolean} isOffered */
  const botButton = (isOffered) =>
    descriptor.hasBots &&
    button(t("playBot"), () => attempt(playBot), { icon: "robot", class: isOffered && "go" });
  const home = () => link("button", "/", t("cancel"));

  /** @param {Ticket} ticket */
  function searching({ botsOffered, otherPacks }) {
    const others = otherPacks.flatMap((pack) => descriptor.otherQueue?.(pack) ?? []);
    /** @param {OtherQueue} other */
    const joinButton = (other) =>
      button(
        translate(other.join),
        () => {
          options = other.options;
          return attempt(join);
        },
        { class: "go" },
      );
    return waiting({
      whom: t("searching"),
      notes: others.length
        ? others.map((other) => translate(other.news))
        : botsOffered && t("nobodyYet"),
      onward: [others.map(joinButton), botButton(botsOffered && !others.length)],
      back: home(),
    });
  }

  /** @param {string} reason */
  const stopped = (reason) =>
    waiting({
      whom: reason,
      onward: [
        button(t("searchAgain"), () => attempt(begin), { icon: "globe", class: "go" }),
        botButton(false),
      ],
      back: home(),
    });

  /** @param {Listing} game */
  function stillPlaying(game) {
    const rivals = game.seats.map((seat) => seat.color).filter((c) => !game.myColors.includes(c));
    const names = namesOf(game, rivals);
    async function giveUp() {
      if (await unfinishedMatch()) await command("leaveGame", { gameId: game.id });
      await join();
    }
    return waiting({
      whom: t("stillPlaying", { names, game: translate(descriptorOf(game).name) }),
      onward: [
        button(t("backToMatch"), () => enter(game.id), { icon: "play", class: "go" }),
        button(t("giveUpAndSearch"), () => attempt(giveUp), { icon: "flag" }),
      ],
      back: home(),
    });
  }

  attempt(begin);
  signal.addEventListener("abort", leaveQueue);

  return () =>
    h(
      "section.panel.lone.match",
      {},
      h(
        "div.winners.parade",
        {},
        COLORS.map((color) => art(`pawn-${color}`, "hopping")),
      ),
      h("h1", {}, t("searchTitle", { game: translate(descriptor.name) })),
      view(),
    );
}
