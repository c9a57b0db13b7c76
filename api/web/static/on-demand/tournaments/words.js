// The messages of tournaments.

import { MESSAGES as FIRST_LOAD, language, translator } from "../../words/index.js";

/** @satisfies {Messages} */
export const MESSAGES = {
  ...FIRST_LOAD,
  cup: ["The {name} Cup", "Coupe {name}"],
  everyTournament: ["All tournaments", "Tous les tournois"],
  myTournaments: ["My tournaments", "Mes tournois"],
  publicTournaments: ["Open to everybody", "Ouverts à tous"],
  noTournaments: [
    "No tournament is planned just now.",
    "Aucun tournoi n’est prévu pour l’instant.",
  ],
  "status.OPEN": ["Coming up", "À venir"],
  "status.RUNNING": ["Under way", "En cours"],
  "status.FINISHED": ["Finished", "Terminé"],
  "status.CANCELLED": ["Cancelled", "Annulé"],
  "rounds.one": ["{count} round", "{count} ronde"],
  "rounds.other": ["{count} rounds", "{count} rondes"],
  "entrants.one": ["{count} entrant", "{count} participant"],
  "entrants.other": ["{count} entrants", "{count} participants"],
  "points.one": ["{count} point", "{count} point"],
  "points.other": ["{count} points", "{count} points"],
  "games.one": ["{count} game", "{count} partie"],
  "games.other": ["{count} games", "{count} parties"],
  arenaOf: ["Arena, {minutes} min", "Arène de {minutes} min"],
  forBots: ["For bots", "Pour robots"],
  "repeat.NEVER": ["Only once", "Une seule fois"],
  "repeat.DAILY": ["Every day", "Chaque jour"],
  "repeat.WEEKLY": ["Every week", "Chaque semaine"],
  tablesOf: ["Tables of {size}", "Tables de {size}"],
  turnsOf: ["{seconds} s a turn", "{seconds} s par tour"],
  hostedBy: ["Host: {name}", "Hôte : {name}"],
  "about.ROUNDS": [
    "Everybody plays at once. When all the tables have finished, you get new rivals.",
    "Tout le monde joue en même temps. Quand toutes les tables ont fini, on change d’adversaires.",
  ],
  "about.ARENA": [
    "As soon as a game ends, you get another, until time is up.",
    "Dès qu’une partie finit, une autre commence, jusqu’à la fin du temps.",
  ],

  hostOne: ["Host a tournament", "Organiser un tournoi"],
  loginFirst: ["A host needs an account", "Pour organiser, il faut un compte"],
  whyLogin: [
    "With it, you can run your tournament from any device. Make one or sign in, and the form will open on this page.",
    "Il te permet de diriger ton tournoi depuis n’importe quel appareil. Crée-le ou connecte-toi, et le formulaire s’ouvrira sur cette page.",
  ],
  guestsEnter: ["Your players do not need one.", "Tes joueurs n’en ont pas besoin."],
  "option.isPublic": ["Who can enter?", "Qui peut s’inscrire ?"],
  "option.isPublic.no": ["Those with the code", "Ceux qui ont le code"],
  "option.isPublic.yes": ["Anybody", "Tout le monde"],
  "option.name": ["Its name (optional)", "Son nom (facultatif)"],
  "option.forBots": ["Who plays?", "Qui joue ?"],
  "option.forBots.no": ["People", "Des personnes"],
  "option.forBots.yes": ["Bots", "Des robots"],
  "option.isArena": ["Format", "Formule"],
  "option.isArena.no": ["Rounds", "Rondes"],
  "option.isArena.yes": ["Arena", "Arène"],
  "option.rounds": ["Number of rounds (1 to 20)", "Nombre de rondes (1 à 20)"],
  "option.minutes": ["Length in minutes (1 to 1440)", "Durée en minutes (1 à 1440)"],
  "option.breakSeconds": ["Break between rounds", "Pause entre les rondes"],
  "option.tableSize": ["Players at a table", "Joueurs par table"],
  "option.turnSeconds": FIRST_LOAD["option.clock"],
  "option.isScheduled": ["When does it start?", "Quand commence-t-il ?"],
  "option.isScheduled.no": ["When I say", "À mon signal"],
  "option.isScheduled.yes": ["At a set time", "À une heure fixée"],
  "option.startsAt": ["Day and time", "Jour et heure"],
  inTimeZone: ["In your time zone, {zone}.", "Dans ton fuseau horaire, {zone}."],
  "option.repeat": ["How often?", "À quel rythme ?"],
  openTournament: ["Open the tournament", "Ouvrir le tournoi"],

  startsOnSignal: ["Starts when the host says", "Commence au signal de l’hôte"],
  startsIn: ["Starts in {time}", "Commence dans {time}"],
  endsIn: ["Ends in {time}", "Se termine dans {time}"],
  roundOf: ["Round {round} of {rounds}", "Ronde {round} sur {rounds}"],
  nextRoundIn: ["Next round in {time}", "Prochaine ronde dans {time}"],
  arenaIsOn: ["The arena is open", "L’arène est ouverte"],
  tooFewLeft: ["Waiting for more players", "On attend d’autres joueurs"],
  inviteEntrants: ["Invite players", "Inviter des joueurs"],
  linkLabel: ["Link to the tournament", "Lien du tournoi"],
  enterABot: ["Enter a bot", "Inscrire un robot"],
  howBotsEnter: [
    "A program with a bot account enters by sending joinTournament with these values.",
    "Un programme qui a un compte de robot s’inscrit en envoyant joinTournament avec ces valeurs.",
  ],
  download: ["Download the standings", "Télécharger le classement"],
  nextOne: ["The next one", "Le prochain"],

  comeAndPlay: ["Come and play!", "Viens jouer !"],
  playToo: ["Do you play too?", "Tu joues aussi ?"],
  joinLate: [
    "It has started, but you can still join. You begin with no points.",
    "Il a commencé, mais tu peux encore t’inscrire. Tu pars de zéro point.",
  ],
  tooLate: [
    "The last round has begun, so it is too late to join.",
    "La dernière ronde a commencé : il est trop tard pour s’inscrire.",
  ],
  yourNickname: ["Your nickname (optional)", "Ton surnom (facultatif)"],
  enter: ["Join the tournament", "M’inscrire au tournoi"],
  withdraw: ["Take me off the list", "Me retirer de la liste"],
  stepOut: ["Step out", "Faire une pause"],
  stepOutQuestion: [
    "Step out? You keep your points, and get no new game until you come back.",
    "Faire une pause ? Tu gardes tes points, et tu n’auras pas de nouvelle partie avant ton retour.",
  ],
  comeBack: ["Come back in", "Revenir dans le tournoi"],
  youAreIn: ["You are in!", "Tu es sur la liste !"],
  stayHere: [
    "Stay on this page: your next game will open by itself.",
    "Reste sur cette page : ta prochaine partie s’ouvrira toute seule.",
  ],
  waitForRival: ["We are looking for a rival for you…", "On te cherche un adversaire…"],
  waitForRound: [
    "A short break, and then the next round.",
    "Un peu de repos avant la prochaine ronde.",
  ],
  "waitForTables.one": [
    "Waiting for the last table to finish.",
    "On attend la fin de la dernière table.",
  ],
  "waitForTables.other": [
    "Waiting for {count} tables to finish.",
    "On attend la fin de {count} tables.",
  ],
  podiumNext: [
    "This is the last round. Then comes the podium!",
    "C’est la dernière ronde. Ensuite, le podium !",
  ],
  youArePlaying: ["You are at a table.", "Tu es à une table."],
  youHaveABye: [
    "You have a bye: no game this round, and 12 points all the same!",
    "Tu te reposes pendant cette ronde, et tu gagnes quand même 12 points !",
  ],
  youMustWait: [
    "You gave up very early, so you wait a little before your next game.",
    "Tu as abandonné très tôt, alors tu attends un peu avant ta prochaine partie.",
  ],
  youAreOut: ["You have stepped out.", "Tu es en pause."],
  youMissedTurns: [
    "You missed three turns, so you have stepped out.",
    "Tu as manqué trois tours, alors te voilà en pause.",
  ],
  keepPoints: [
    "You keep your points, and can come back.",
    "Tu gardes tes points, et tu peux revenir.",
  ],
  youAreRemoved: [
    "You have been removed from this tournament.",
    "Tu ne fais plus partie de ce tournoi.",
  ],
  youWon: ["You have won the tournament!", "Tu as gagné le tournoi !"],
  thanksForPlaying: ["It’s over. Thank you for playing!", "C’est fini. Merci d’avoir joué !"],
  yourPlace: [
    "You are no. {rank} of {count}, with {points}.",
    "Tu es n° {rank} sur {count}, avec {points}.",
  ],
  gameGoesOn: ["Your game goes on.", "Ta partie continue."],
  toTournament: ["See the tournament", "Voir le tournoi"],
  toNextGame: ["On to my next game", "À ma prochaine partie"],

  youHost: ["You are the host", "Tu es l’hôte"],
  startNow: ["Start now", "Commencer maintenant"],
  needsTwo: ["It takes two entrants to start.", "Il faut deux participants pour commencer."],
  "cancel.button": ["Cancel the tournament", "Annuler le tournoi"],
  "cancel.question": ["Cancel the tournament?", "Annuler le tournoi ?"],
  "cancel.note": ["It cannot be opened again.", "On ne pourra pas le rouvrir."],
  endsTheSeries: ["It will not repeat any more, either.", "Il ne se répétera plus non plus."],
  "end.button": ["End the tournament", "Terminer le tournoi"],
  "end.question": ["End the tournament now?", "Terminer le tournoi maintenant ?"],
  "end.note": [
    "Games in play are ranked as they stand, and give their points.",
    "Les parties en cours sont classées telles quelles, et donnent leurs points.",
  ],
  "stopRepeating.button": ["Stop repeating it", "Ne plus le répéter"],
  "stopRepeating.question": ["Stop repeating this tournament?", "Ne plus répéter ce tournoi ?"],
  "stopRepeating.note": [
    "The one that is open stays, and will be the last.",
    "Celui qui est ouvert est maintenu, et sera le dernier.",
  ],
  "endTable.button": ["End this game", "Arrêter"],
  "endTable.question": [
    "End the game at table {number}?",
    "Arrêter la partie de la table {number} ?",
  ],
  "endTable.note": [
    "It is ranked as it stands. Whoever has made no move gets no points.",
    "Elle est classée telle quelle. Qui n’a joué aucun coup ne marque rien.",
  ],
  "remove.button": ["Remove {name}", "Exclure {name}"],
  "remove.question": ["Remove {name} from the tournament?", "Exclure {name} du tournoi ?"],
  "remove.note": [
    "They cannot come back. They lose any game in play, and their rivals keep their points.",
    "C’est définitif. Sa partie en cours est perdue, et ses adversaires gardent leurs points.",
  ],

  tables: ["Tables", "Tables"],
  table: ["Table {number}", "Table {number}"],
  "tablesPlaying.one": ["{count} table is playing.", "{count} table joue."],
  "tablesPlaying.other": ["{count} tables are playing.", "{count} tables jouent."],
  noTablePlaying: ["No table is playing.", "Aucune table ne joue."],
  onlyPlaying: ["Only those still playing", "Seulement celles qui jouent"],
  byes: ["Bye: {names}", "Au repos : {names}"],
  toPlay: ["To play: {time}", "À jouer : {time}"],
  notConnected: ["Not connected", "Hors ligne"],
  missedTwo: ["Missed 2 turns", "2 tours manqués"],

  standings: ["Standings", "Classement"],
  whoIsIn: ["Who is in", "Les participants"],
  nobodyIn: ["Nobody yet.", "Personne pour l’instant."],
  you: ["{name} (you)", "{name} (toi)"],
  "state.PLAYING": ["Playing", "En jeu"],
  "state.BYE": ["Has a bye", "Au repos"],
  "state.PENALTY": ["Waiting", "Attend"],
  "state.STEPPED_OUT": ["Stepped out", "En pause"],
  "state.REMOVED": ["Removed", "Hors tournoi"],
  howPoints: [
    "First at a table gets 12 points, last gets 0, and the others are in between. If points are level, whoever met stronger rivals is ahead. Choose a name to see their games.",
    "La première place d’une table vaut 12 points, la dernière 0, et les autres entre les deux. À égalité, qui a rencontré les adversaires les plus forts passe devant. Choisis un nom pour voir ses parties.",
  ],
  tieBreak: [
    "Their rivals’ average points: {mean}",
    "Moyenne des points de ses adversaires : {mean}",
  ],
  round: ["Round {round}", "Ronde {round}"],
  against: ["Against {names}", "Contre {names}"],
  bye: ["Bye", "Repos"],
  notCounted: ["Did not count", "Ne compte pas"],
  noGames: ["No game.", "Aucune partie."],
  previousPage: ["Previous", "Avant"],
  nextPage: ["Next", "Après"],
  page: ["Page {number}", "Page {number}"],

  podium: ["Podium", "Podium"],
  andOthers: ["and others", "et d’autres"],
  stillTime: [
    "Still time to join, with the code {code}",
    "Tu peux encore t’inscrire, avec le code {code}",
  ],
  leadingGame: ["The leading game", "La partie de tête"],
  projectorOutsider: [
    "Nicknames and games are shown only to the host and the entrants.",
    "Seuls l’hôte et les participants voient les surnoms et les parties.",
  ],
  signIn: ["Sign in as the host", "Me connecter comme hôte"],
};

export const t = translator(MESSAGES);

/**
 * Picks the singular or the plural. French has the singular for zero too.
 * @param {"rounds" | "entrants" | "points" | "games" | "waitForTables" | "tablesPlaying"} key
 * @param {number} count
 */
export function counted(key, count) {
  const isSingular = count === 1 || (count === 0 && language() === "fr");
  return t(`${key}.${isSingular ? "one" : "other"}`, { count });
}
