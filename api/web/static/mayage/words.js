// Mayage's messages, in English and French.

import { MESSAGES as SHARED, translator } from "../words/index.js";

/** @satisfies {Messages} */
export const MESSAGES = {
  ...SHARED,
  name: ["Mayage", "Mayage"],
  "step.ROLL": ["Roll the die.", "Lance le dé."],
  "step.WALK": ["Tap a lit space.", "Touche une case allumée."],
  "step.CHALLENGE": ["Answer to win the object.", "Réponds pour gagner l’objet."],
  "step.ACTIVITY": ["Everybody plays for an umbrella!", "Tout le monde joue pour un parapluie !"],
  lastRound: ["Last round!", "Dernier tour !"],
  die: ["Die", "Dé"],
  roll: ["Roll", "Lancer"],
  steps: ["Steps: {count}", "{count} pas"],
  spendUmbrella: ["+2 steps", "+2 pas"],
  umbrellas: ["Umbrellas", "Parapluies"],
  umbrellaCard: ["Umbrella card", "Carte parapluie"],
  finalObject: ["The eighth object", "Le huitième objet"],
  "space.START": ["the start", "le départ"],
  "space.PLAIN": ["a stone near {world}", "un galet près de {world}"],
  "space.RED": ["the red space near {world}", "la case rouge près de {world}"],
  goToWon: ["Go to: {place}, already won", "Aller ici : {place}, déjà gagné"],
  readAloud: ["Read aloud", "Lire à voix haute"],
  yourAnswer: ["Your answer", "Ta réponse"],
  sendAnswer: ["That’s my answer", "C’est ma réponse"],
  erase: ["Rub out", "Effacer"],
  decimalSign: [".", ","],
  waitingForAnswers: ["Still thinking: {names}", "On attend : {names}"],
  masterDecides: ["The game master decides.", "La personne qui mène le jeu décide."],
  goodTry: ["Good try, {names}!", "Bien essayé, {names} !"],
  tooLate: ["Time ran out for {names}.", "Temps écoulé pour {names}."],
  nobodyWon: ["Nobody wins this card.", "Personne ne gagne cette carte."],
  solutionIs: ["The answer:", "La réponse :"],
  carryOn: ["Carry on", "Continuer"],
  departure: [
    "{name} has all seven objects. We finish the round!",
    "{name} a les sept objets. On finit le tour !",
  ],
  noAnswerYet: ["No answer yet", "Pas encore de réponse"],
  hasAnswered: ["Has answered", "A répondu"],
  outOfTime: ["Ran out of time", "N’a pas eu le temps"],
  botWasRight: ["The bot was right", "Le robot a trouvé"],
  botWasWrong: ["The bot was wrong", "Le robot s’est trompé"],
  right: ["Right", "Réussi"],
  notThisTime: ["Not this time", "Pas cette fois"],
  giveUmbrellas: ["Give umbrellas: {count}", "Donner les parapluies : {count}"],
  "event.DieRolled": ["{name} rolls {die}.", "{name} fait {die}."],
  "event.CardAnswered": ["{name} has answered.", "{name} a répondu."],
  "event.DepartureAnnounced": ["{name}: “Je pars voyager !”", "{name} : « Je pars voyager ! »"],
  "option.pack": ["Cards", "Cartes"],
  "option.level": ["Level of the cards", "Niveau des cartes"],
  "option.mixed": ["Mixed", "Tous"],
  "option.gameMaster": [
    "I am the game master: I judge and do not play",
    "Je mène le jeu : je juge et je ne joue pas",
  ],
  "option.race": [
    "Umbrella cards are a race (no bots, one device each)",
    "Les cartes parapluie sont une course (sans robot, un appareil chacun)",
  ],
  "refusal.NO_UMBRELLA": [
    "You have no umbrella left. Walk without one.",
    "Tu n’as plus de parapluie. Avance sans.",
  ],
  "refusal.ALREADY_ANSWERED": [
    "You have already answered. Wait for the result.",
    "Tu as déjà répondu. Attends le résultat.",
  ],
  "refusal.CARD_SETTLED": [
    "That card is over. Wait for the next.",
    "Cette carte est finie. Attends la suivante.",
  ],
  teachers: ["For teachers", "Pour les enseignants"],
};

export const t = translator(MESSAGES);
