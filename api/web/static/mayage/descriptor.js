// Mayage's descriptor: all that the rest of the client knows of this game.

import { BOT_LEVELS } from "../table/seats.js";
import { withStyles } from "../ui/on-demand.js";
import { language } from "../words/index.js";
import { narrate } from "./narration.js";
import { OTHER_QUEUES, optionsForm, STYLES } from "./options.js";
import { cover, howToPlay } from "./pictures.js";
import { mayagePresenter } from "./presenter.js";
import * as selections from "./selections.js";
import { MESSAGES, t } from "./words.js";

const TOPIC_NAMES = 5;

/** @param {Game} game */
const isRace = (game) => game.rules.umbrellaAward === "FIRST_CORRECT";

/** @type {GameDescriptor<Journey>} */
export const mayage = {
  kind: "MAYAGE",
  name: MESSAGES.name,
  pitch: ["Visit seven worlds and fill your suitcase.", "Visite sept mondes et remplis ta valise."],
  ages: ["From 7 years", "Dès 7 ans"],
  icon: "suitcase",
  cover,
  howToPlay,
  messages: MESSAGES,
  asksQuestions: true,

  defaultOptions: (level) => ({
    pack: language(),
    level: level ? BOT_LEVELS.indexOf(level) + 1 : null,
  }),
  otherQueue: (pack) => OTHER_QUEUES.find(({ options }) => options.pack === pack),
  optionsForm,
  variantName({ rules: { language, worldNames = [], skillNames = [] } }) {
    const topic = [...worldNames, ...skillNames];
    const names = topic.slice(0, TOPIC_NAMES).join(", ") + (topic[TOPIC_NAMES] ? "…" : "");
    const cards = t(language === "fr" ? "cardsIn.fr" : "cardsIn.en");
    return names ? `${cards} · ${t("topic", { names })}` : cards;
  },
  hostJudges: (game) => Boolean(game.rules.gameMaster),
  forbidsBots: isRace,
  forbidsSharing: isRace,

  selections,
  addStaticState(journey, { spaces }) {
    journey.spaces = spaces;
  },
  presenter: mayagePresenter,
  narrate,
  isReplayStep: (event) =>
    event.__typename === "DieRolled"
      ? !event.opening
      : ["ExplorerWalked", "ChallengeResolved", "ActivityResolved"].includes(event.__typename),

  audit: () => import("./on-demand/audit.js"),
  report: {
    isShown: (game) => game.visibility === "PRIVATE",
    load: () => withStyles(import("./on-demand/host-report.js"), STYLES),
  },
  statistics: () => import("./on-demand/statistics.js"),
  pages: [
    {
      address: "/teacher",
      title: MESSAGES.teachers,
      icon: "quill",
      load: () => withStyles(import("./on-demand/pages/teacher.js"), STYLES),
    },
  ],
};
