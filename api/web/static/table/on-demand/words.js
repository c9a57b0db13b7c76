// The messages of the end screen, which the first load leaves out.

import { MESSAGES as FIRST_LOAD, translator } from "../../words/index.js";

/** @satisfies {Messages} */
export const MESSAGES = {
  ...FIRST_LOAD,
  waitingForOffer: [
    "Waiting for {name} to choose “Play again” too.",
    "On attend que {name} choisisse aussi de rejouer.",
  ],
  rematchOffered: ["A new game is waiting for you!", "Une nouvelle partie t’attend !"],
  rematchComing: ["A new game is about to start.", "Une nouvelle partie se prépare."],
  rematchStarted: ["A new game has started.", "Une nouvelle partie a commencé."],
  rematchPlayed: ["Another game was played after this one.", "Une autre partie a suivi celle-ci."],
  rematchWithoutYou: ["The others are playing again without you.", "Les autres rejouent sans toi."],
  goToRematch: ["Go to the new game", "Aller à la nouvelle partie"],
  watchRematch: ["Watch the new game", "Regarder la nouvelle partie"],
  gaveUp: ["Gave up", "A abandonné"],
  leaversRankLast: [
    "Whoever stops before the end comes last, whatever their score.",
    "Qui s’arrête avant la fin termine derrière, quel que soit son score.",
  ],
  "unrated.NOT_ALL_MOVED": [
    "This game does not count for ratings: it ended before everybody had played.",
    "Cette partie ne compte pas pour le classement : tout le monde n’avait pas encore joué.",
  ],
  "unrated.SAME_PLAYERS": [
    "This game does not count for ratings: the same players have met too often lately.",
    "Cette partie ne compte pas pour le classement : les mêmes joueurs se sont trop souvent affrontés.",
  ],
  "unrated.VOIDED": [
    "This game does not count for ratings: a moderator has decided so.",
    "Cette partie ne compte pas pour le classement : un modérateur l’a décidé.",
  ],
  "unrated.ENDED_EARLY": [
    "This game does not count for ratings: the tournament ended before it did.",
    "Cette partie ne compte pas pour le classement : le tournoi s’est terminé avant elle.",
  ],
  ratingCeiling: [
    "Above a certain rating, games against new players no longer change it.",
    "Au-delà d’un certain classement, les parties contre des nouveaux ne le changent plus.",
  ],
};

export const t = translator(MESSAGES);
