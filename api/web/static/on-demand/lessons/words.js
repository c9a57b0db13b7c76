// A lesson's messages. In French, a pupil is "tu" and a teacher is "vous".

import { MESSAGES as SHARED, translator } from "../../words/index.js";

/** @satisfies {Messages} */
const FOR_PUPILS = {
  whoIsHere: ["Who is playing here?", "Qui joue ici ?"],
  thatIsUs: ["That’s us!", "C’est nous !"],
  sameAgain: ["Same as last time", "Comme la dernière fois"],
  nobodyToPick: [
    "Everybody is already on a device. Ask your teacher.",
    "Tout le monde est déjà sur un appareil. Demande à ton enseignant.",
  ],
  changePupils: ["Change who is here", "Changer qui joue ici"],
  "waiting.GATHERING": ["Ready! Wait for your teacher.", "C’est prêt ! On attend le signal."],
  "waiting.PLAYING": ["Your table is coming…", "Ta table arrive…"],
  "waiting.PAUSED": ["Pause. Listen to your teacher.", "Pause. Écoute ton enseignant."],
  "waiting.ENDED": ["The lesson is over.", "La séance est finie."],
  nextTable: ["The next game is coming…", "La prochaine partie arrive…"],
  goodbye: ["The lesson is over. See you soon!", "La séance est finie. À bientôt !"],
  noLesson: [
    "This lesson is not open to you. Type its code, or sign in if you teach it.",
    "Cette séance ne t’est pas ouverte. Tape son code, ou connecte-toi si c’est ta classe.",
  ],
  lessonClosed: [
    "You can’t join just now. Try again, or ask your teacher.",
    "Tu ne peux pas entrer pour l’instant. Réessaie, ou demande à ton enseignant.",
  ],
  lookAgain: ["Look again", "Regarder à nouveau"],
  anotherCode: ["Join another lesson", "Rejoindre une autre séance"],
  tryAgain: ["Try again", "Réessayer"],
};

/** @satisfies {Messages} */
const FOR_TEACHERS = {
  newLessonFor: ["A lesson for {name}", "Une séance pour {name}"],
  notYourClass: [
    "This class was not found. Sign in as one of its teachers.",
    "Cette classe est introuvable. Connectez-vous avec un compte qui y enseigne.",
  ],
  backToClass: ["Back to the class", "Retour à la classe"],
  tableSize: ["Pupils at a table", "Élèves par table"],
  "option.minutes": ["Length of the lesson", "Durée de la séance"],
  "option.minutes.none": ["Until I end it", "Jusqu’à mon signal"],
  "option.turnSeconds": ["Time for a turn", "Temps par tour"],
  "option.turnSeconds.none": ["No clock", "Sans limite"],
  "option.review": [
    "Review: each pupil more often meets what they missed before",
    "Révision : chaque élève retrouve plus souvent ce qu’il a manqué",
  ],
  openLesson: ["Open the lesson", "Ouvrir la séance"],

  scanOrType: ["Scan, or type the code", "Scanne, ou tape le code"],
  lessonLink: ["Link to the lesson", "Lien vers la séance"],
  codeForLate: ["The code, for a latecomer", "Le code, pour un retardataire"],
  codeForFreed: ["The code to give on a device:", "Le code à donner sur un appareil :"],
  arrived: ["{count} of {of} here", "Présents : {count} sur {of}"],
  whoHasArrived: ["Who has arrived", "Qui est là"],
  minutesLeft: ["{minutes} min left", "Encore {minutes} min"],
  isPaused: ["Paused", "En pause"],
  lock: ["Lock", "Verrouiller"],
  unlock: ["Unlock", "Déverrouiller"],
  isLocked: ["The lesson is locked", "La séance est verrouillée"],
  lockedNote: [
    "Its code lets in only pupils whom the teacher has freed.",
    "Son code ne laisse entrer que les élèves libérés par l’enseignant.",
  ],
  endLesson: ["End", "Terminer"],
  endLessonQuestion: ["End the lesson?", "Terminer la séance ?"],
  endLessonNote: [
    "Every game stops as it stands. The answers are kept.",
    "Chaque partie s’arrête où elle en est. Les réponses sont gardées.",
  ],
  lessonOver: ["The lesson is over", "La séance est terminée"],
  seeProgress: ["See the class’s progress", "Voir les progrès de la classe"],
  anotherLesson: ["Another lesson", "Une autre séance"],

  tables: ["Tables", "Tables"],
  table: ["Table {number}", "Table {number}"],
  nobodyHasArrived: [
    "Pupils appear here as they tap their pictures.",
    "Les élèves apparaissent ici dès qu’ils touchent leur image.",
  ],
  tapToRegroup: [
    "Tap a device’s pupils to move them.",
    "Touchez les élèves d’un appareil pour les déplacer.",
  ],
  devicesStayTogether: [
    "Pupils who share a device sit at the same table.",
    "Les élèves d’un même appareil sont à la même table.",
  ],
  moveToTable: ["Move to table {number}", "Mettre à la table {number}"],
  ownTable: ["A table of their own", "Une table à part"],
  dealAgain: ["Group automatically", "Grouper automatiquement"],
  freeNamed: ["Free {name}", "Libérer {name}"],

  inTurn: ["In turn", "À son tour"],
  finished: ["Finished", "Finie"],
  waitsForYou: ["Waits for you", "Vous attend"],
  cardsToPerform: ["Cards to perform: {count}", "Cartes à jouer : {count}"],
  needHelp: ["May need you", "Besoin de vous ?"],
  waitingForTable: ["Waiting for a table", "En attente d’une table"],
  notHere: ["Not here", "Pas là"],
  isOffline: ["Offline", "Hors ligne"],
  isStuck: ["Stuck for {minutes} min", "Bloque depuis {minutes} min"],
  hasNoDevice: ["No device", "Sans appareil"],

  lastAnswers: ["Last answers", "Dernières réponses"],
  PASSED: ["Passed", "Réussi"],
  MISSED: ["Missed", "Manqué"],
  UNANSWERED: ["Unanswered", "Sans réponse"],
  answered: ["Answered: {given}", "Sa réponse : {given}"],
  solution: ["Solution: {solution}", "Solution : {solution}"],
  overruled: ["Changed by a teacher", "Corrigé par un enseignant"],
  countRight: ["Count as right", "Compter juste"],
  countWrong: ["Count as wrong", "Compter faux"],
  mayJoin: [
    "This pupil can be picked on any device that has the code.",
    "Cet élève peut être choisi sur tout appareil qui a le code.",
  ],
  passTurn: ["Pass the turn", "Passer son tour"],
  "passTurn.note": ["The table goes on without waiting.", "La table continue sans attendre."],
  freePupil: ["Free from this device", "Libérer de cet appareil"],
  "freePupil.note": [
    "They keep their seat, and tap their picture on another device.",
    "L’élève garde sa place, et touche son image sur un autre appareil.",
  ],
  letIn: ["Let in", "Laisser entrer"],
  "letIn.note": [
    "They can join although the lesson is locked.",
    "L’élève peut entrer, même si la séance est verrouillée.",
  ],
  handSeatToBot: ["Has left the room", "A quitté la classe"],
  "handSeatToBot.note": ["A bot plays on in their seat.", "Un robot continue à sa place."],
  handOverQuestion: [
    "Has {name} left? A bot takes their seat until this game ends.",
    "{name} n’est plus là ? Un robot prend sa place jusqu’à la fin de la partie.",
  ],
  sendAway: ["Send the device away", "Renvoyer l’appareil"],
  "sendAway.note": [
    "It leaves the lesson for good. Pupils who are playing keep their seats.",
    "Il quitte la séance pour de bon. Les élèves qui jouent gardent leur place.",
  ],
  sendAwayQuestion: [
    "Send away the device of {names}? It cannot come back to this lesson.",
    "Renvoyer l’appareil de {names} ? Il ne pourra pas revenir dans cette séance.",
  ],
};

export const MESSAGES = { ...SHARED, ...FOR_PUPILS, ...FOR_TEACHERS };

export const t = translator(MESSAGES);
