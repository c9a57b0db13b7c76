// The messages of challenges. For a child, a challenge is an invitation to play.

import { MESSAGES as FIRST_LOAD, translator } from "../../words/index.js";

/** @satisfies {Messages} */
export const MESSAGES = {
  ...FIRST_LOAD,
  invitations: ["Invitations to play", "Invitations à jouer"],
  invitesYou: ["{name} invites you", "{name} t’invite"],
  invitedAbove: [
    "{name} invites you. Look at the top of the page!",
    "{name} t’invite. Regarde en haut de la page !",
  ],
  accept: ["Play!", "Jouer !"],
  decline: ["No, thank you", "Non merci"],
  waitingForRival: ["Waiting for {name}…", "On attend {name}…"],
  noAnswer: ["{name} can’t play just now.", "{name} ne peut pas jouer pour le moment."],
  challenge: ["Challenge somebody", "Défier quelqu’un"],
  botsOnline: ["Robots that people have made", "Des robots faits par d’autres"],
  rivals: ["Players you have met", "Joueurs déjà rencontrés"],
  challengeAt: ["Invite {name} to {game}", "Inviter {name} à {game}"],
  takes: ["Players I have met can invite me", "Les joueurs déjà rencontrés peuvent m’inviter"],
  ratedGame: ["rated", "classée"],
  secondsATurn: ["{seconds} s a turn", "{seconds} s par tour"],
};

export const t = translator(MESSAGES);
