// The refusals that are worded in the first load: each code, and the reasons that the page gives
// by itself. A code's words must be true of all its reasons, as they show if refusals/ fails to load.

/** @satisfies {Messages} */
export const REFUSALS = {
  "refusal.NOT_SIGNED_IN": [
    "We no longer know who you are. Try again.",
    "On ne sait plus qui tu es. Réessaie.",
  ],
  "refusal.NOT_FOUND": [
    "We can’t find that. It may have been deleted.",
    "C’est introuvable. Ça a peut-être été supprimé.",
  ],
  "refusal.NO_SUCH_GAME": [
    "We can’t find this game. If it is private, ask for its code.",
    "Cette partie est introuvable. Si elle est privée, demande son code.",
  ],
  "refusal.NOT_ALLOWED": ["You are not allowed to do that.", "Tu n’as pas le droit de faire ça."],
  "refusal.INVALID_INPUT": [
    "That doesn’t work. Try something else.",
    "Ça ne marche pas. Essaie autre chose.",
  ],
  "refusal.GAME_FULL": [
    "This table is full. You can watch!",
    "Cette table est pleine. Tu peux regarder !",
  ],
  "refusal.COLOR_TAKEN": [
    "Somebody has just taken that animal. Pick another.",
    "Quelqu’un vient de prendre cet animal. Choisis-en un autre.",
  ],
  "refusal.ALREADY_SEATED": [
    "You already have a seat. Wait for the start.",
    "Tu as déjà une place. Attends le début.",
  ],
  "refusal.TOO_FEW_PLAYERS": [
    "It takes {limit} to play. Wait for somebody.",
    "Il faut être {limit} pour jouer. Attends quelqu’un.",
  ],
  "refusal.NOT_YOUR_TURN": [
    "It isn’t your turn yet. Wait a little.",
    "Ce n’est pas encore ton tour. Attends un peu.",
  ],
  "refusal.WRONG_PHASE": ["You can’t do that just now.", "Ce n’est pas le moment de faire ça."],
  "refusal.UNREACHABLE": ["There is no way to get there.", "Aucun chemin ne va jusque-là."],
  "refusal.VERSION_CONFLICT": [
    "The game has just moved on. Look, and try again.",
    "La partie vient d’avancer. Regarde, et réessaie.",
  ],
  "refusal.COMMAND_ID_REUSED": ["That got mixed up. Try again.", "Ça s’est emmêlé. Réessaie."],
  "refusal.RATE_LIMITED": ["Not so fast! Try again {when}.", "Pas si vite ! Réessaie {when}."],
  "refusal.LIMIT_REACHED": [
    "That would be too many. Finish or remove something first.",
    "Ça ferait trop. Fais d’abord de la place.",
  ],
  "refusal.LOGIN_TAKEN": [
    "Somebody has that login. Pick another.",
    "Cet identifiant est déjà pris. Choisis-en un autre.",
  ],
  "refusal.WRONG_CREDENTIALS": [
    "The login, password or code is not right. Type them again.",
    "L’identifiant, le mot de passe ou le code n’est pas le bon. Tape-les à nouveau.",
  ],
  "refusal.UNAVAILABLE": [
    "The server isn’t answering. Try again in a moment.",
    "Le serveur ne répond pas. Réessaie dans un instant.",
  ],
  noSuchPage: ["There is no page at this address.", "Il n’y a pas de page à cette adresse."],
  "refusal.other": ["Something went wrong. Try again.", "Quelque chose n’a pas marché. Réessaie."],
};
