// Waiting for other players, and playing again.

/** @satisfies {Messages} */
export const LOBBY = {
  theHost: ["the host", "l’hôte"],
  waitingFor: ["Waiting for {names}.", "On attend {names}."],
  waitingForOthers: ["Waiting for the other players.", "On attend les autres joueurs."],
  waitingForHost: [
    "Waiting for {name} to start the game.",
    "On attend que {name} lance la partie.",
  ],
  waitingForPlayers: [
    "Waiting for another player. Invite somebody!",
    "On attend un autre joueur. Invite quelqu’un !",
  ],
  waitingForRematch: [
    "The game starts as soon as everybody is back.",
    "La partie commence dès que tout le monde est revenu.",
  ],
  hostIsAway: ["The host is not here just now.", "L’hôte n’est pas là pour le moment."],
  startsWithoutHost: [
    "If they do not come back, the game starts by itself.",
    "Sans son retour, la partie commencera toute seule.",
  ],
  awaited: ["Not back yet", "Pas encore là"],
  startWithout: ["Start without {names}", "Commencer sans {names}"],
  giveSeatQuestion: [
    "Give this seat to a bot? {name} will not be able to play.",
    "Donner cette place à un robot ? {name} ne pourra pas jouer.",
  ],
  botInstead: ["Play a bot instead", "Jouer contre un robot"],
  onlineInstead: ["Find other players", "Chercher d’autres joueurs"],

  rename: ["Name", "Nommer"],
  renameSeat: ["Name: {pawn}", "Nommer : {pawn}"],
  renameSomebody: ["Change a name", "Changer un nom"],
  newName: ["Nickname", "Surnom"],
  saveName: ["Save", "Enregistrer"],

  searchTitle: ["{game}, online", "{game}, en ligne"],
  searchAgain: ["Search again", "Chercher encore"],
  stillPlaying: [
    "{names} and you are still in a game of {game}.",
    "Tu as encore une partie de {game} avec {names}.",
  ],
  backToMatch: ["Go back to that game", "Reprendre cette partie"],
  giveUpAndSearch: ["Give it up, and search", "L’abandonner, et chercher"],

  mayBeLocked: [
    "In class? Ask your teacher: the lesson may be locked.",
    "En classe ? Demande à ton enseignant : la séance est peut-être verrouillée.",
  ],
  backToLesson: ["Back to the lesson", "Retour à la séance"],
  backToTournament: ["Back to the tournament", "Retour au tournoi"],

  outOfTime: ["Ran out of time", "Temps écoulé"],
};
