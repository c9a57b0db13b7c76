// The messages of Mayage's statistics, host's report, options and check of the dice.

import { MESSAGES as ON_DEMAND } from "../../on-demand/words.js";
import { translator } from "../../words/index.js";
import { MESSAGES as FIRST_LOAD } from "../words.js";

/** @satisfies {Messages} */
export const MESSAGES = {
  ...FIRST_LOAD,
  ...ON_DEMAND,
  "variant.gameMaster": ["Game master", "Quelqu’un mène le jeu"],
  "variant.umbrellaAward": ["Umbrellas go to", "Parapluies pour"],
  FIRST_CORRECT: ["The first", "Le premier"],
  EVERY_CORRECT: ["Each who is right", "Chaque bonne réponse"],
  dieFaces: ["Is the die fair?", "Le dé est-il équilibré ?"],
  face: ["Face {face}", "Face {face}"],
  tooFewRolls: ["Too few rolls to tell yet.", "Trop peu de lancers pour le dire."],
  chiSquare: [
    "χ² = {chiSquare}. A fair die strays at least this far {chance} of the time.",
    "χ² = {chiSquare}. Un dé équilibré s’écarte au moins autant dans {chance} des cas.",
  ],
  worlds: ["Success by world", "Réussite par monde"],
  skills: ["Success by skill", "Réussite par compétence"],
  cards: ["Success by card", "Réussite par carte"],
  hardestFirst: [
    "Those that are most surely hard come first.",
    "D’abord celles dont la difficulté est la plus sûre.",
  ],
  "deck.numbers": ["Numbers", "Nombres"],
  "deck.words": ["Words", "Mots"],
  "deck.shapes": ["Shapes", "Formes"],
  "deck.time": ["Time", "Temps"],
  "deck.nature": ["Nature", "Nature"],
  "deck.body": ["Body", "Corps"],
  "deck.logic": ["Logic", "Logique"],
  "deck.umbrella": ["Umbrella cards", "Cartes parapluie"],
  hostReport: ["Host’s report", "Bilan pour l’hôte"],
  reportNote: [
    "Game of {date}. Only you can see this.",
    "Partie du {date}. Personne d’autre ne voit ce bilan.",
  ],
  downloadReport: ["Download as CSV", "Télécharger en CSV"],
  downloadAnswers: ["Download every answer", "Télécharger toutes les réponses"],
  answerGiven: ["Answer given:", "Réponse donnée :"],
  rightAnswer: ["Right answer:", "Bonne réponse :"],
  unansweredCards: ["Settled before an answer", "Cartes restées sans réponse"],
  noSkill: ["Other cards", "Autres cartes"],
  noTries: ["No card tried.", "Aucune carte tentée."],
  missedCards: ["Cards to go over", "Cartes à revoir"],
  timedOut: ["Out of time", "Temps écoulé"],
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
  "option.performed": ["Cards to perform, which I judge", "Cartes à jouer, que je juge"],
  "option.lessonLevel": ["Level for pupils who have none", "Niveau des élèves qui n’en ont pas"],
  "topic.everything": ["all the cards", "toutes les cartes"],
  "topic.advice": [
    "Every space will draw from the cards that you choose. With worlds and skills, a card must be in both.",
    "Toutes les cases tireront parmi les cartes choisies. Avec des mondes et des compétences, une carte doit être dans les deux.",
  ],
  "topic.worlds": ["Worlds", "Mondes"],
  "topic.skills": ["Skills", "Compétences"],
  "topic.findSkill": ["Find a skill", "Chercher une compétence"],
  "topic.clear": ["Use all the cards", "Utiliser toutes les cartes"],
  "audit.rolls": ["The rolls of the die", "Les lancers du dé"],
  "audit.choices": ["The order of the choices on cards", "L’ordre des choix sur les cartes"],
  "audit.cards": [
    "Which cards came up, and their numbers, from the decks that the server lists",
    "Les cartes tirées, et leurs nombres, d’après les paquets que donne le serveur",
  ],
};

export const t = translator(MESSAGES);
