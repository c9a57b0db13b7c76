// The messages that the first load leaves out: statistics, blocking and the check of the dice.

import { MESSAGES as FIRST_LOAD, translator } from "../words/index.js";

/** @satisfies {Messages} */
export const MESSAGES = {
  ...FIRST_LOAD,
  filters: ["Which games?", "Quelles parties ?"],
  any: ["Any", "Tout"],
  no: ["No", "Non"],
  since: ["From (UTC)", "Du (UTC)"],
  until: ["To (UTC)", "Au (UTC)"],
  daysKey: [
    "Days go by universal time (UTC): here, each begins at {time}.",
    "Les jours suivent le temps universel (UTC) : ici, chacun commence à {time}.",
  ],
  backwards: ["The first day comes after the last.", "Le premier jour vient après le dernier."],
  includeBots: ["Count bots", "Compter les robots"],
  includeClockMoves: ["Count the clock’s moves", "Compter les coups de l’horloge"],
  includeSimulated: ["Count simulated games", "Compter les parties simulées"],
  nothingYet: ["No game to count here yet", "Pas encore de partie à compter ici"],
  widen: [
    "Play a game, widen the filters, or count bots too.",
    "Joue une partie, élargis les filtres, ou compte aussi les robots.",
  ],
  "games.started": ["Games started", "Parties commencées"],
  "games.finished": ["Finished, with ranks", "Finies, avec un classement"],
  "games.finishedByResignation": [
    "Of those, by giving up or running out of time",
    "Dont par abandon ou faute de temps",
  ],
  "games.abandoned": ["Stopped, without ranks", "Interrompues, sans classement"],
  gamesKey: [
    "These are everybody’s games. Apart from “Games started”, a game counts on the day it ended.",
    "Ce sont les parties de tout le monde. Sauf dans «\u00a0Parties commencées », une partie compte le jour de sa fin.",
  ],
  turns: ["Length in turns", "Durée en tours"],
  minutes: ["Length in minutes", "Durée en minutes"],
  turnsKey: [
    "Finished games, by the turns of all their players together.",
    "Les parties finies, selon les tours de tous leurs joueurs réunis.",
  ],
  minutesKey: [
    "Finished games, pauses included. The bars and the median count whole minutes.",
    "Les parties finies, pauses comprises. Les barres et la médiane comptent les minutes entières.",
  ],
  middle: [
    "Mean: {mean}. Median: {median}. Games: {games}.",
    "Moyenne : {mean}. Médiane : {median}. Parties : {games}.",
  ],
  figures: ["See the figures", "Voir les chiffres"],
  games: ["Games", "Parties"],
  positions: ["Does starting help?", "Commencer, ça aide ?"],
  positionsKey: [
    "Wins by starting position. The dashes mark an equal share.",
    "Victoires selon l’ordre de départ. Les pointillés marquent une part égale.",
  ],
  tableOf: ["{size} players", "{size} joueurs"],
  position: ["Starts no. {position}", "Part en n° {position}"],
  outOf: ["{successes} of {trials}", "{successes} sur {trials}"],
  interval: ["95% interval: {low} to {high}", "IC à 95 % : {low} à {high}"],
  intervalKey: [
    "The dark line on a bar is its 95% confidence interval: the shorter, the surer.",
    "Le trait sombre sur une barre est son intervalle de confiance (IC) à 95 % : plus il est court, plus c’est sûr.",
  ],
  myRecord: ["My record", "Mon palmarès"],
  recordOf: ["Record of {name}", "Palmarès de {name}"],
  noRecord: [
    "No finished game against somebody else matches these filters.",
    "Aucune partie finie contre quelqu’un d’autre ne correspond à ces filtres.",
  ],
  myRecordKey: [
    "First places, alone or tied, in finished games against somebody else.",
    "Les premières places, même à égalité, dans les parties finies contre quelqu’un d’autre.",
  ],
  otherRecordKey: [
    "First places, alone or tied, in finished public games. Head to head also counts private games with you.",
    "Les premières places, même à égalité, dans les parties publiques finies. Le face à face compte aussi les parties privées avec toi.",
  ],
  onOneDevice: [
    "Games played together on one device, neither won nor lost: {games}",
    "Parties jouées ensemble sur un seul appareil, ni gagnées ni perdues : {games}",
  ],
  wins: ["Wins", "Victoires"],
  headToHead: ["Head to head", "Face à face"],
  duel: [
    "Ahead: {ahead} · Level: {level} · Behind: {behind}",
    "Devant : {ahead} · À égalité : {level} · Derrière : {behind}",
  ],

  blockWhom: ["Block whom?", "Bloquer qui ?"],
  blockEffect: [
    "You will not hear them, or be seated with them again. A game that has started goes on.",
    "Tu ne verras plus ses mots, et vous ne serez plus à la même table. Une partie commencée continue.",
  ],
  blockName: ["Block {name}", "Bloquer {name}"],
  hasBlocked: [
    "You have blocked {name}. You can undo it in your profile.",
    "Tu as bloqué {name}. Tu peux changer d’avis dans ton profil.",
  ],
  blocked: ["Blocked players", "Joueurs bloqués"],
  nobodyBlocked: ["You have blocked nobody.", "Tu n’as bloqué personne."],
  unblock: ["Unblock", "Débloquer"],
  unblockName: ["Unblock {name}", "Débloquer {name}"],
  hasUnblocked: ["You have unblocked {name}.", "Tu as débloqué {name}."],

  "audit.sound": [
    "Every draw that could be recomputed matches",
    "Tous les tirages recalculés sont conformes",
  ],
  "audit.unsound": [
    "Something does not match the seed",
    "Quelque chose ne correspond pas à la graine",
  ],
  "audit.matched": [
    "Recomputed in this browser: {matched} of {count} match",
    "Recalculé dans ce navigateur : {matched} sur {count} conformes",
  ],
  "audit.unchecked": ["Not checked", "Non vérifié"],
  "audit.seed": [
    "The seed fits the server’s commitment",
    "La graine correspond à l’engagement du serveur",
  ],
  "audit.commitment": [
    "The commitment is the one seen on this device before the end",
    "L’engagement est celui vu sur cet appareil avant la fin",
  ],
  "audit.entropy": [
    "This device’s own randomness went into the draws",
    "Le hasard fourni par cet appareil est entré dans les tirages",
  ],
  "audit.draws": ["The game’s own draws", "Les tirages propres au jeu"],
  "audit.neutral": ["The moves played by the clock", "Les coups joués par l’horloge"],
  "audit.limit": [
    "This shows that the draws were fixed at the start. It does not show that the server’s operator could not see them.",
    "Cela montre que les tirages étaient fixés dès le départ, mais pas que l’exploitant du serveur ne pouvait pas les voir.",
  ],
};

export const t = translator(MESSAGES);
