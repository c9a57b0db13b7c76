// The messages of the editor of packs.

import { translator } from "../../../words/index.js";
import { MESSAGES as TEACHER } from "../sheet-words.js";

/** @satisfies {Messages} */
export const MESSAGES = {
  ...TEACHER,
  editor: ["Write your cards", "Écrivez vos cartes"],
  notYourPack: ["That pack is not among yours.", "Ce paquet n’est pas parmi les vôtres."],
  othersAreFilled: [
    "A world for which you write no card has Tablée’s cards.",
    "Un monde pour lequel vous n’écrivez rien a les cartes de Tablée.",
  ],

  save: ["Save", "Enregistrer"],
  saving: ["Saving…", "Envoi…"],
  saved: ["Saved", "Enregistré"],
  saveFirst: [
    "Save the pack to play it, download it or share it.",
    "Enregistrez le paquet pour y jouer, le télécharger ou le partager.",
  ],
  storageRefused: [
    "This browser’s storage is full or turned off. Save before you close or reload this page.",
    "Le stockage de ce navigateur est plein ou désactivé. Enregistrez avant de fermer ou de recharger cette page.",
  ],
  changedInAnotherTab: [
    "This pack has been changed in another tab.",
    "Ce paquet a été modifié dans un autre onglet.",
  ],
  takeTheirs: ["Use the other tab’s version", "Prendre la version de l’autre onglet"],
  keepMine: ["Keep this tab’s as a new pack", "Garder celle-ci comme nouveau paquet"],
  PACK_CHANGED: [
    "This pack has been changed elsewhere since you opened it.",
    "Ce paquet a été modifié ailleurs depuis que vous l’avez ouvert.",
  ],
  NO_SUCH_PACK: [
    "This pack has been deleted since you opened it.",
    "Ce paquet a été supprimé depuis que vous l’avez ouvert.",
  ],
  saveApart: ["Save as a new pack", "Enregistrer comme nouveau paquet"],
  saveOver: ["Replace the other version", "Remplacer l’autre version"],
  toMend: ["To mend", "À corriger"],
  cardsToMend: ["Cards to mend: {count}", "À corriger : {count}"],

  findCard: ["Find a card by its words or number", "Chercher une carte (mots ou numéro)"],
  onlyProblems: ["Only the cards to mend", "Seulement les cartes à corriger"],
  cardRange: ["{from} to {to} of {count}", "{from} à {to} sur {count}"],
  noneFound: ["No card found", "Aucune carte trouvée"],
  earlierCards: ["Previous page", "Page précédente"],
  laterCards: ["Next page", "Page suivante"],
  emptyCard: ["(no question yet)", "(pas encore de question)"],
  addCard: ["Add a card", "Ajouter une carte"],
  closeCard: ["Close", "Fermer"],
  copyCard: ["Copy the card", "Copier la carte"],
  removeCard: ["Remove the card", "Retirer la carte"],
  cardRemoved: ["Removed: {question}", "Retirée : {question}"],
  undo: ["Undo", "Rétablir"],
  packFull: ["A pack holds at most {count} cards.", "Un paquet contient au plus {count} cartes."],

  question: ["Question", "Question"],
  cardKind: ["The child", "L’enfant"],
  "kind.CHOICE": ["chooses", "choisit"],
  "kind.TYPED": ["types", "écrit"],
  "kind.PERFORMED": ["performs", "joue"],
  rightChoice: ["Right choice", "Bon choix"],
  wrongChoice: ["Wrong choice {number}", "Faux choix {number}"],
  addWrong: ["Add a wrong choice", "Ajouter un faux choix"],
  typedAnswer: ["Right answer", "Bonne réponse"],
  alsoAccepted: ["Other accepted answer {number}", "Autre réponse acceptée {number}"],
  addAnswer: ["Accept another answer", "Accepter une autre réponse"],
  removeLine: ["Remove: {label}", "Retirer : {label}"],
  accentsCount: ["A wrong accent is a wrong answer", "Une erreur d’accent est une faute"],
  performAdvice: [
    "To say aloud, mime or draw. It is drawn only when a game master judges.",
    "À dire, à mimer ou à dessiner. Elle ne sort que si quelqu’un mène le jeu.",
  ],
  masterNote: ["What is expected (optional)", "Ce qui est attendu (facultatif)"],
  world: ["World", "Monde"],
  inventWorld: ["A new world…", "Un nouveau monde…"],
  worldName: ["Name of the new world", "Nom du nouveau monde"],
  skill: ["Skill (optional)", "Compétence (facultatif)"],
  level: ["Level", "Niveau"],
  everyLevel: ["All", "Tous"],
  preview: ["As a child will see it", "Ce que verra l’enfant"],

  addPicture: ["Add a picture", "Ajouter une image"],
  takePhoto: ["Take a photo", "Prendre une photo"],
  replacePicture: ["Replace", "Remplacer"],
  removePicture: ["Remove the picture", "Retirer l’image"],
  describePicture: ["What the picture shows", "Ce que montre l’image"],
  sendingPicture: ["Sending the picture…", "Envoi de l’image…"],
  pictureRefused: ["{name}: {why}", "{name} : {why}"],
};

export const t = translator(MESSAGES);
