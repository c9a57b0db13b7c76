// The home page's lists.

import { MESSAGES, translator } from "./index.js";

export const t = translator({
  ...MESSAGES,
  listOffline: [
    "We can’t show this list without a connection.",
    "Impossible d’afficher cette liste sans connexion.",
  ],
  whichGame: ["Which game?", "Quel jeu ?"],
  everyGame: ["All", "Tous"],
  noSuchTables: ["No table is waiting for this game.", "Aucune table n’attend pour ce jeu."],
  newestOnly: [
    "These are the {count} newest tables.",
    "Ce sont les {count} tables les plus récentes.",
  ],
  secondsATurn: ["{seconds} s a turn", "{seconds} s par tour"],
  minutesATurn: ["{minutes} min a turn", "{minutes} min par tour"],
  untimed: ["No clock", "Sans chrono"],
  removeTable: ["Remove", "Retirer"],
  removeUnstarted: [
    "Remove the {count} games that have not started",
    "Retirer les {count} parties pas commencées",
  ],
  leaveUnstarted: [
    "Leave the {count} tables that have not started?",
    "Quitter les {count} tables qui n’ont pas commencé ?",
  ],
  leaveOthers: [
    "Somebody else is at this table. Leave it?",
    "Quelqu’un d’autre est à cette table. La quitter ?",
  ],
  period: ["When?", "Quand ?"],
  allTime: ["All time", "Depuis toujours"],
  byMonth: ["By month", "Par mois"],
  earlierMonth: ["Earlier month", "Mois précédent"],
  laterMonth: ["Later month", "Mois suivant"],
});
