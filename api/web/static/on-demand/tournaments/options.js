// A tournament's own options, as opposed to its game's.

import { serverNow } from "../../net/session.js";
import { h } from "../../ui/dom.js";
import { choice, field, setter, toggle } from "../../ui/widgets.js";
import { t } from "./words.js";

const DAY = 86_400_000;
const FARTHEST_START_DAYS = 90;
const TURN_SECONDS = { people: [20, 30, 60, 120], bots: [2, 5, 20, 60] };
const BREAK_SECONDS = { people: [5, 15, 60, 300], bots: [0, 5, 15, 60] };
const REPEATS = /** @type {const} */ (["DAILY", "WEEKLY"]);

/** @param {() => {seatCounts: number[], mayBePublic: boolean, mayHaveBots: boolean}} allowed By the game and its options. */
export function tournamentOptions(allowed) {
  const chosen = {
    isPublic: false,
    name: "",
    forBots: false,
    rated: false,
    isArena: false,
    rounds: "3",
    minutes: "30",
    tableSize: 2,
    turnSeconds: 60,
    breakSeconds: 15,
    isScheduled: false,
    startsAt: "",
    /** @type {TournamentListing["repeat"]} */
    repeat: null,
  };
  const set = setter(chosen);
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

  const isPublic = () => chosen.isPublic && allowed().mayBePublic;
  const isForBots = () => chosen.forBots && allowed().mayHaveBots;
  const mayBeRated = () => isPublic() && !isForBots();
  const mayRepeat = () => isPublic() && chosen.isScheduled;

  /** What each list of numbers offers now. */
  const offered = () => ({
    tableSize: allowed().seatCounts,
    turnSeconds: TURN_SECONDS[isForBots() ? "bots" : "people"],
    breakSeconds: BREAK_SECONDS[isForBots() ? "bots" : "people"],
  });

  /** The nearest on offer, as another option may have changed the list. @param {keyof ReturnType<typeof offered>} name */
  function picked(name) {
    const distance = (/** @type {number} */ value) => Math.abs(value - chosen[name]);
    return [...offered()[name]].sort((one, other) => distance(one) - distance(other))[0];
  }

  /** @param {keyof ReturnType<typeof offered>} name @param {(value: number) => View} label */
  const numbers = (name, label) =>
    choice(
      t(`option.${name}`),
      offered()[name].map((value) => [value, label(value)]),
      picked(name),
      set(name),
    );

  /** @param {"isPublic" | "forBots" | "isArena" | "isScheduled"} name */
  const eitherOr = (name) =>
    choice(
      t(`option.${name}`),
      [
        [false, t(`option.${name}.no`)],
        [true, t(`option.${name}.yes`)],
      ],
      chosen[name],
      set(name),
    );

  /** @param {"name" | "rounds" | "minutes" | "startsAt"} name @param {object} props */
  const typed = (name, props) =>
    field(t(`option.${name}`), {
      ...props,
      // Not `value`, which would be set at each redraw, and wipe a date that is half typed.
      created: (/** @type {HTMLInputElement} */ input) => {
        input.value = chosen[name];
      },
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => set(name)(target.value),
    });

  /** @param {"rounds" | "minutes"} name @param {number} max */
  const count = (name, max) =>
    typed(name, { type: "number", inputmode: "numeric", required: true, min: 1, max });

  const schedule = () => [
    typed("startsAt", {
      type: "datetime-local",
      required: true,
      min: localTime(serverNow()),
      max: localTime(serverNow() + FARTHEST_START_DAYS * DAY),
    }),
    h("p.quiet", { key: "zone" }, t("inTimeZone", { zone: timeZone.replace(/_/g, " ") })),
    mayRepeat() &&
      choice(
        t("option.repeat"),
        [null, ...REPEATS].map((each) => [each, t(`repeat.${each ?? "NEVER"}`)]),
        chosen.repeat,
        set("repeat"),
      ),
  ];

  return {
    view: () => [
      allowed().mayBePublic && eitherOr("isPublic"),
      !isPublic() && typed("name", { maxlength: 60, autocomplete: "off" }),
      allowed().mayHaveBots && eitherOr("forBots"),
      mayBeRated() && toggle(t("option.rated"), chosen.rated, set("rated")),
      eitherOr("isArena"),
      h("p.quiet", {}, t(chosen.isArena ? "about.ARENA" : "about.ROUNDS")),
      chosen.isArena
        ? count("minutes", 1440)
        : [count("rounds", 20), numbers("breakSeconds", duration)],
      offered().tableSize.length > 1 && numbers("tableSize", String),
      numbers("turnSeconds", duration),
      eitherOr("isScheduled"),
      chosen.isScheduled && schedule(),
    ],

    /** All of `CreateTournamentInput` but the rules. */
    input: () => ({
      visibility: isPublic() ? "PUBLIC" : "PRIVATE",
      name: (!isPublic() && chosen.name.trim()) || null,
      forBots: isForBots(),
      rated: mayBeRated() && chosen.rated,
      ...(chosen.isArena
        ? { format: "ARENA", minutes: Number(chosen.minutes) }
        : {
            format: "ROUNDS",
            rounds: Number(chosen.rounds),
            breakSeconds: picked("breakSeconds"),
          }),
      tableSize: picked("tableSize"),
      turnSeconds: picked("turnSeconds"),
      startsAt: chosen.isScheduled ? new Date(chosen.startsAt).toISOString() : null,
      ...(mayRepeat() && chosen.repeat && { repeat: chosen.repeat, timeZone }),
    }),
  };
}

/** @param {number} seconds */
const duration = (seconds) => (seconds < 60 ? `${seconds} s` : `${seconds / 60} min`);

/** As a `datetime-local` field writes it. @param {number} instant */
function localTime(instant) {
  const offset = new Date(instant).getTimezoneOffset() * 60_000;
  return new Date(instant - offset).toISOString().slice(0, 16);
}
