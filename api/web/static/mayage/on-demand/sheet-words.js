// The messages of the teacher's page.

import { translator } from "../../words/index.js";
import { MESSAGES as FIRST_LOAD } from "../words.js";

/** @satisfies {Messages} */
export const MESSAGES = {
  ...FIRST_LOAD,
  writeCards: ["Your own cards for Mayage", "Vos propres cartes pour Mayage"],
  sheetAdvice: [
    "Write one card on each row of a spreadsheet, with a question and an answer, or bring a sheet made for another quiz tool (.ods, .xlsx, .xls or .csv). You see the cards before anything is kept.",
    "Écrivez une carte par ligne dans un tableur, avec une question et une réponse, ou apportez un fichier fait pour un autre outil de quiz (.ods, .xlsx, .xls ou .csv). Vous verrez les cartes avant de les garder.",
  ],
  pasteRows: ["Or paste rows from a spreadsheet", "Ou collez des lignes d’un tableur"],
  readRows: ["Read these rows", "Lire ces lignes"],
  pastedName: ["My cards {number}", "Mes cartes {number}"],
  readingSheet: ["Reading your cards…", "Lecture de vos cartes…"],
  noHeader: ["No row names the columns", "Aucune ligne ne nomme les colonnes"],
  whichLayout: ["What do they hold, in order?", "Que contiennent-elles, dans l’ordre ?"],
  answerFirst: [
    "The question, the right answer, then any wrong choices",
    "La question, la bonne réponse, puis les faux choix s’il y en a",
  ],
  answerLast: [
    "The question, the choices, then which is right",
    "La question, les choix, puis lequel est le bon",
  ],
  template: ["Download an example", "Télécharger un exemple"],
  pickSheet: ["Choose a sheet", "Choisir un fichier"],
  onlyMyCards: [
    "Use only my cards, in every world",
    "N’utiliser que mes cartes, dans tous les mondes",
  ],
  packLanguage: ["Language of the cards", "Langue des cartes"],
  myPacks: ["My packs", "Mes paquets"],
  noPacks: [
    "No pack yet. Make an account in your profile to keep yours on any device.",
    "Pas encore de paquet. Créez un compte dans votre profil pour les retrouver sur tout appareil.",
  ],
  playPack: ["Play", "Jouer"],
  seeCards: ["See the cards", "Voir les cartes"],
  deletePackQuestion: ["Delete the pack {name}?", "Supprimer le paquet {name} ?"],
  cardCount: ["Your cards: {count}", "Vos cartes : {count}"],
  packName: ["Name of the pack", "Nom du paquet"],
  keepPack: ["Keep this pack", "Garder ce paquet"],
  packKept: ["The pack is ready to play.", "Le paquet est prêt."],
  problems: ["To mend in the sheet", "À corriger dans le fichier"],
  row: ["Row {row}", "Ligne {row}"],
  wholeFile: ["File", "Fichier"],
  warnings: ["To check", "À vérifier"],
  replacePack: ["Replace the pack", "Remplacer le paquet"],
  willReplace: [
    "These cards will replace those of {name}. To keep both packs, change the name.",
    "Ces cartes remplaceront celles de {name}. Pour garder les deux paquets, changez le nom.",
  ],
  packReplaced: ["The pack has its new cards.", "Le paquet a ses nouvelles cartes."],
  tooLarge: [
    "The file is over 2 MB. Copy only the cards into a new spreadsheet.",
    "Le fichier dépasse 2 Mo. Copiez seulement les cartes dans un nouveau classeur.",
  ],
};

export const t = translator(MESSAGES);
