// What a player reads about reports and sanctions.

import { MESSAGES as FIRST_LOAD, translator } from "../../../words/index.js";

/** @satisfies {Messages} */
export const MESSAGES = {
  ...FIRST_LOAD,
  whatIsWrong: ["What is wrong?", "Qu’est-ce qui ne va pas ?"],
  reportEffect: [
    "A grown-up will look at the game. The other player won’t be told who asked.",
    "Un adulte regardera la partie. On ne dira pas à l’autre joueur qui l’a demandé.",
  ],
  STALLING: ["Keeps us waiting", "Fait attendre exprès"],
  PESTERING: ["Bothers me", "M’embête"],
  CHEATING: ["Cheats", "Triche"],
  reportSent: ["Thank you for telling us.", "Merci de nous l’avoir dit."],
  blockToo: [
    "A grown-up will look. You can block {name} too: you won’t hear them, or be seated with them again.",
    "Un adulte va regarder. Tu peux aussi bloquer {name} : tu ne verras plus ses mots, et vous ne serez plus à la même table.",
  ],
  blockThem: ["Block {name}", "Bloquer {name}"],
  noThanks: ["No, thanks", "Non merci"],
  reportDealtWith: [
    "A moderator has dealt with your report about {names}. Thank you!",
    "Un modérateur s’est occupé de ce que tu as signalé sur {names}. Merci !",
  ],
  understood: ["OK", "D’accord"],

  "now.WARNING": ["A moderator is warning you.", "Un modérateur te donne un avertissement."],
  "now.MUTE": [
    "A moderator has turned off your phrases. You can still play.",
    "Un modérateur a coupé tes phrases. Tu peux toujours jouer.",
  ],
  "now.BAN": ["You are banned from playing here.", "Tu n’as plus le droit de jouer ici."],
  "over.MUTE": [
    "Your phrases were turned off. You can use them again.",
    "Tes phrases ont été coupées. Tu peux à nouveau t’en servir.",
  ],
  "over.BAN": [
    "Your ban is over. You can play again.",
    "Ton exclusion est finie. Tu peux rejouer.",
  ],
  "past.WARNING": ["Warning, {time}", "Avertissement, le {time}"],
  "past.MUTE": ["Phrases turned off, {time}", "Phrases coupées, le {time}"],
  "past.BAN": ["Ban, {time}", "Exclusion, le {time}"],
  why: ["Why: {reason}", "Pourquoi : {reason}"],
  whyItWas: ["The reason was: {reason}", "La raison était : {reason}"],
  endsOn: ["It ends on {time}.", "Ça se termine le {time}."],
  endsIn: ["It ends {when}, on {time}.", "Ça se termine {when}, le {time}."],
  hasNoEnd: ["It has no end date.", "Il n’y a pas de date de fin."],
  comesBack: [
    "This page will let you play again by itself.",
    "Cette page te laissera rejouer toute seule.",
  ],
  appeal: [
    "If you think that it is a mistake, ask an adult to write to whoever runs this site.",
    "Si tu penses que c’est une erreur, demande à un adulte d’écrire au responsable du site.",
  ],
  signOutNote: [
    "Without a login and a password, you can never come back as {name}.",
    "Sans identifiant ni mot de passe, tu ne pourras plus jamais redevenir {name}.",
  ],
  "wait.LEFT_GAMES": [
    "You have left or held up several games. You can play public games again {when}.",
    "Tu as quitté ou fait traîner plusieurs parties. Tu pourras rejouer en public {when}.",
  ],
  "wait.NEW_GUEST": [
    "New players on this network have to wait. You can play public games {when}.",
    "Les nouveaux joueurs de ce réseau doivent patienter. Tu pourras jouer en public {when}.",
  ],

  moderation: ["Moderation", "Modération"],
  openConsole: ["Open the moderators’ console", "Ouvrir la console de modération"],
  youReported: ["You reported {name}", "Tu as signalé {name}"],
  awaitsModerator: ["Waiting", "En attente"],
  dealtWith: ["Dealt with", "Traité"],
};

export const t = translator(MESSAGES);
