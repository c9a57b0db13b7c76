// Waiting for other players, playing again, and what the end screen explains.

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
  waitingForOffer: [
    "Waiting for {name} to choose “Play again” too.",
    "On attend que {name} choisisse aussi de rejouer.",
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

  rematchOffered: ["A new game is waiting for you!", "Une nouvelle partie t’attend !"],
  rematchComing: ["A new game is about to start.", "Une nouvelle partie se prépare."],
  rematchStarted: ["A new game has started.", "Une nouvelle partie a commencé."],
  rematchPlayed: ["Another game was played after this one.", "Une autre partie a suivi celle-ci."],
  rematchWithoutYou: ["The others are playing again without you.", "Les autres rejouent sans toi."],
  goToRematch: ["Go to the new game", "Aller à la nouvelle partie"],
  watchRematch: ["Watch the new game", "Regarder la nouvelle partie"],

  mayBeLocked: [
    "In class? Ask your teacher: the lesson may be locked.",
    "En classe ? Demande à ton enseignant : la séance est peut-être verrouillée.",
  ],
  backToLesson: ["Back to the lesson", "Retour à la séance"],
  backToTournament: ["Back to the tournament", "Retour au tournoi"],

  gaveUp: ["Gave up", "A abandonné"],
  outOfTime: ["Ran out of time", "Temps écoulé"],
  leaversRankLast: [
    "Whoever stops before the end comes last, whatever their score.",
    "Qui s’arrête avant la fin termine derrière, quel que soit son score.",
  ],
  "unrated.NOT_ALL_MOVED": [
    "This game does not count for ratings: it ended before everybody had played.",
    "Cette partie ne compte pas pour le classement : tout le monde n’avait pas encore joué.",
  ],
  "unrated.SAME_PLAYERS": [
    "This game does not count for ratings: the same players have met too often lately.",
    "Cette partie ne compte pas pour le classement : les mêmes joueurs se sont trop souvent affrontés.",
  ],
  "unrated.VOIDED": [
    "This game does not count for ratings: a moderator has decided so.",
    "Cette partie ne compte pas pour le classement : un modérateur l’a décidé.",
  ],
  "unrated.ENDED_EARLY": [
    "This game does not count for ratings: the tournament ended before it did.",
    "Cette partie ne compte pas pour le classement : le tournoi s’est terminé avant elle.",
  ],
  ratingCeiling: [
    "Above a certain rating, games against new players no longer change it.",
    "Au-delà d’un certain classement, les parties contre des nouveaux ne le changent plus.",
  ],
};
