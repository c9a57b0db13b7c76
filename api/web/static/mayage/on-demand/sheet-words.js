// The messages of the teacher's page.

import { translator } from "../../words/index.js";
import { MESSAGES as FIRST_LOAD } from "../words.js";

/** @satisfies {Messages} */
export const MESSAGES = {
  ...FIRST_LOAD,
  writeCards: ["Your own cards for Mayage", "Vos propres cartes pour Mayage"],
  sheetAdvice: [
    "Write one card on each row of a spreadsheet, with a question and an answer. Save it as .xlsx or .csv. You see the cards before anything is kept.",
    "Écrivez une carte par ligne dans un tableur, avec une question et une réponse. Enregistrez en .xlsx ou en .csv. Vous verrez les cartes avant de les garder.",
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
  cardCount: ["Your cards, as dealt: {count}", "Vos cartes, une fois réparties : {count}"],
  packName: ["Name of the pack", "Nom du paquet"],
  keepPack: ["Keep this pack", "Garder ce paquet"],
  packKept: ["The pack is ready to play.", "Le paquet est prêt."],
  problems: ["To mend in the sheet", "À corriger dans le fichier"],
  row: ["Row {row}", "Ligne {row}"],
  wholeFile: ["File", "Fichier"],
  "problem.TOO_LARGE": ["The file is too large", "Le fichier est trop gros"],
  "problem.TOO_MANY_CARDS": ["Too many cards", "Plus de 5 000 cartes"],
  "problem.UNSUPPORTED_FORMAT": [
    "Unknown format",
    "Format inconnu : enregistrez en .xlsx ou en .csv",
  ],
  "problem.DAMAGED_FILE": ["Damaged file", "Fichier abîmé : enregistrez-le de nouveau"],
  "problem.SEVERAL_SHEETS": [
    "Cards on several sheets",
    "Mettez toutes les cartes sur une seule feuille",
  ],
  "problem.NO_CARDS": ["No card", "Aucune carte"],
  "problem.MISSING_COLUMN": [
    "A column is missing",
    "Il faut une colonne « question » et une colonne « réponse »",
  ],
  "problem.DUPLICATE_COLUMN": ["A column is there twice", "Une colonne est en double"],
  "problem.UNCLEAR_COLUMN": ["Unclear column", "Le titre d’une colonne est ambigu"],
  "problem.EXTRA_CELLS": ["Extra cells", "Il y a plus de cellules que de colonnes"],
  "problem.UNCLOSED_QUOTE": ["Unclosed quotation mark", "Un guillemet n’est pas refermé"],
  "problem.GARBLED_TEXT": [
    "Damaged letters",
    "Accents abîmés : enregistrez en .xlsx ou en CSV UTF-8",
  ],
  "problem.TURNED_INTO_DATE": [
    "Turned into a date",
    "Le tableur en a fait une date : mettez la cellule au format Texte",
  ],
  "problem.FORMULA": ["A formula", "C’est une formule : tapez son résultat"],
  "problem.ERROR_CELL": ["A spreadsheet error", "La cellule contient une erreur du tableur"],
  "problem.AMBIGUOUS_NUMBER": [
    "Unclear number",
    "Nombre ambigu : écrivez-le en entier, au format Texte",
  ],
  "problem.TOO_LONG": ["Too long", "Le texte est trop long"],
  "problem.UNKNOWN_VALUE": [
    "Unknown value",
    "Le niveau, le type ou la colonne « accents » a une valeur inconnue",
  ],
  "problem.NO_PROMPT": ["No question", "Il manque la question"],
  "problem.NO_ANSWER": ["No answer", "Il manque la réponse"],
  "problem.NO_WORLD": ["No world", "Il manque le monde"],
  "problem.TYPE_MISMATCH": [
    "The type does not fit",
    "Le type de la carte ne va pas avec ses choix",
  ],
  "problem.ANSWER_AMONG_WRONG": [
    "Both right and wrong",
    "La réponse est aussi parmi les faux choix",
  ],
  "problem.DUPLICATE_CHOICE": ["A choice is there twice", "Un choix est en double"],
  "problem.TOO_MANY_WORLDS": ["Too many worlds", "Il y a plus de sept mondes"],
  "problem.TOO_MANY_PROBLEMS": [
    "More problems follow",
    "Il reste d’autres erreurs : corrigez d’abord celles-ci",
  ],
};

export const t = translator(MESSAGES);
