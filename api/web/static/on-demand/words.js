// The messages of the statistics page and of blocking, which the first load leaves out.

import { MESSAGES as FIRST_LOAD, translator } from "../words/index.js";

/** @satisfies {Messages} */
export const MESSAGES = {
  ...FIRST_LOAD,
  filters: ["Which games?", "Quelles parties ?"],
  any: ["Any", "Tout"],
  no: ["No", "Non"],
  since: ["From", "Du"],
  until: ["To", "Au"],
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
  "games.finished": ["Finished", "Finies"],
  "games.finishedByResignation": ["Of those, by giving up", "Dont par abandon"],
  "games.abandoned": ["Stopped early", "Interrompues"],
  turns: ["Length in turns", "Durée en tours"],
  minutes: ["Length in minutes", "Durée en minutes"],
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
    "No finished game matches these filters.",
    "Aucune partie finie ne correspond à ces filtres.",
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
};

export const t = translator(MESSAGES);
