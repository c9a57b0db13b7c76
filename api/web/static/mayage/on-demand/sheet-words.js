// The messages of the teacher's page.

import { translator } from "../../words/index.js";
import { MESSAGES as FIRST_LOAD } from "../words.js";

/** @satisfies {Messages} */
export const MESSAGES = {
  ...FIRST_LOAD,
  writeCards: ["Mayage cards from a sheet", "Cartes Mayage depuis un tableur"],
  sheetAdvice: [
    "Write one card on each row of a spreadsheet, with a question and an answer, or bring a sheet made for another quiz tool (.ods, .xlsx, .xls or .csv). You see the cards before anything is kept.",
    "Écrivez une carte par ligne dans un tableur, avec une question et une réponse, ou apportez un fichier fait pour un autre outil de quiz (.ods, .xlsx, .xls ou .csv). Vous verrez les cartes avant de les garder.",
  ],
  pasteRows: ["Or paste rows from a spreadsheet", "Ou collez des lignes d’un tableur"],
  readRows: ["Read these rows", "Lire ces lignes"],
  myCards: ["My cards", "Mes cartes"],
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
  makePack: ["Write a new pack", "Écrire un nouveau paquet"],
  editPack: ["Edit", "Modifier"],
  editFirst: ["Change the cards first", "Modifier d’abord les cartes"],
  downloadPack: ["Download", "Télécharger"],
  sharePack: ["Share", "Partager"],
  notSaved: ["Not saved", "Non enregistré"],
  carryOnEditing: ["Carry on", "Reprendre"],
  discard: ["Discard", "Abandonner"],
  discardQuestion: [
    "Discard what is not saved of {name}?",
    "Abandonner ce qui n’est pas enregistré dans {name} ?",
  ],
  anyWorld: ["Any world", "N’importe quel monde"],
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
  shareTitle: ["Share {name}", "Partager {name}"],
  shareAdvice: [
    "Anybody who has the link can copy the saved pack, with its answers and pictures. Nobody can change yours.",
    "Toute personne qui a le lien peut copier le paquet enregistré, avec ses réponses et ses images. Personne ne peut modifier le vôtre.",
  ],
  closeSharing: ["Close", "Fermer"],
  makeLink: ["Make a link", "Créer un lien"],
  colleaguesLink: ["Link for a colleague", "Lien pour un ou une collègue"],
  revokeLink: ["Turn the link off", "Désactiver le lien"],
  linkRevoked: [
    "The link no longer works. Copies already made remain.",
    "Le lien ne fonctionne plus. Les copies déjà faites restent.",
  ],
  colleagueShares: [
    "Somebody has shared a pack of Mayage cards with you.",
    "Quelqu’un partage avec vous un paquet de cartes pour Mayage.",
  ],
  sharedCards: ["Cards: {count}", "Cartes : {count}"],
  copyAdvice: [
    "The copy is yours to play and to change. The original stays as it is.",
    "La copie est à vous : jouez avec, modifiez-la. L’original ne change pas.",
  ],
  copyPack: ["Copy to my packs", "Copier dans mes paquets"],
  copyAsGuest: [
    "If you have an account, sign in and then open this link again.",
    "Si vous avez un compte, connectez-vous, puis rouvrez ce lien.",
  ],
  signInFirst: ["Sign in", "Me connecter"],
  packCopied: ["The pack is now among yours.", "Le paquet est maintenant parmi les vôtres."],
};

export const t = translator(MESSAGES);
