// The messages of the account panel.

import { MESSAGES as FIRST_LOAD, translator } from "../../words/index.js";

/** @satisfies {Messages} */
export const MESSAGES = {
  ...FIRST_LOAD,
  account: ["Account", "Compte"],
  guestNote: [
    "As a guest, your games stay on this device. An account keeps them anywhere, and needs no e-mail.",
    "Sans compte, tes parties restent sur cet appareil. Un compte les garde partout, sans adresse e-mail.",
  ],
  forgottenInAWeek: [
    "After seven days without a visit, this browser may forget you, and your games would be lost. An account keeps them.",
    "Après sept jours sans visite, ce navigateur peut t’oublier, et tes parties seraient perdues. Un compte les garde.",
  ],
  signedInAs: ["You are signed in as {login}.", "Ton compte : {login}."],
  invited: [
    "You are invited. Choose a login and a password.",
    "Tu as une invitation. Choisis un identifiant et un mot de passe.",
  ],
  byInvitation: [
    "On this site, a new account needs an invitation.",
    "Sur ce site, il faut une invitation pour créer un compte.",
  ],
  iWant: ["I want to", "Je veux"],
  "account.register": ["Make an account", "Créer un compte"],
  "account.signIn": ["Sign in", "Me connecter"],
  "account.recover": ["Replace a lost password", "Remplacer un mot de passe perdu"],
  login: [
    "Login (3 to 32 letters or digits, no space)",
    "Identifiant (3 à 32 lettres ou chiffres, sans espace)",
  ],
  password: ["Password", "Mot de passe"],
  newPassword: [
    "New password (8 characters or more)",
    "Nouveau mot de passe (8 caractères ou plus)",
  ],
  outcomeUnknown: [
    "The connection broke, and we can’t tell whether it worked. When it is back, try your new password.",
    "La connexion a coupé, et on ne sait pas si ça a marché. À son retour, essaie ton nouveau mot de passe.",
  ],

  loseBySigningIn: [
    "{name} has played on this device without an account. If you sign in, their games, rating and cards are lost for good. They can’t be added to your account.",
    "{name} a joué sur cet appareil sans compte. Si tu te connectes, ses parties, son classement et ses cartes sont perdus pour toujours. On ne peut pas les ajouter à ton compte.",
  ],
  loseBySigningOut: [
    "{name} has no account, and so can’t come back. If you sign out, their games, rating and cards are lost for good.",
    "{name} n’a pas de compte, et ne pourra pas revenir. Si tu te déconnectes, ses parties, son classement et ses cartes sont perdus pour toujours.",
  ],
  keepGuest: ["Keep them in a new account", "Les garder dans un nouveau compte"],
  consent: ["I agree to lose these games", "J’accepte de perdre ces parties"],
  consentFirst: [
    "This device holds a guest’s games. Keep them, or tick the box to lose them.",
    "Cet appareil a les parties d’un joueur sans compte. Garde-les, ou coche la case pour les perdre.",
  ],

  recoveryCode: ["Recovery code", "Code de secours"],
  keepRecoveryCode: [
    "Write this recovery code down. It replaces a lost password, and any older code no longer works. It disappears in {minutes} minutes.",
    "Note ce code de secours. Il remplace un mot de passe perdu, et aucun ancien code ne marche plus. Il disparaît dans {minutes} minutes.",
  ],
  codeNoted: ["I have written it down", "Je l’ai noté"],
  codeUnnoted: [
    "If you have not written down your last recovery code, make a new one. Nothing else can replace a lost password.",
    "Si tu n’as pas noté ton dernier code de secours, crées-en un autre. Rien d’autre ne remplace un mot de passe perdu.",
  ],
  renewCode: ["Make a new recovery code", "Créer un autre code de secours"],
  renewCodeNote: ["Your old code will stop working.", "Ton ancien code ne marchera plus."],
  changePassword: ["Change my password", "Changer mon mot de passe"],
  changePasswordNote: [
    "Your other devices will be signed out, and you will get a new recovery code.",
    "Tes autres appareils seront déconnectés, et tu auras un nouveau code de secours.",
  ],

  signOut: ["Sign out", "Me déconnecter"],
  myData: ["Download my data", "Télécharger mes données"],
  gatheringMyData: ["Gathering your data…", "On rassemble tes données…"],
  deleteMe: ["Erase everything about me", "Effacer toutes mes données"],
  deleteMeNote: [
    "This erases {name} for good: the name, the account, the rating and the cards. Nobody can bring them back.",
    "Cela efface {name} pour toujours : le nom, le compte, le classement et les cartes. Personne ne pourra les retrouver.",
  ],
  eraseWord: ["ERASE", "EFFACER"],
  typeWord: ["If you are sure, type {word}", "Pour confirmer, écris {word}"],
  wrongWord: [
    "Nothing was erased. Type {word} first, or cancel.",
    "Rien n’a été effacé. Écris d’abord {word}, ou annule.",
  ],
  "confirm.deleteMe": ["Erase for good", "Effacer pour toujours"],
  "confirm.signOut": ["Sign out and lose them", "Me déconnecter et les perdre"],
  "done.deleteMe": ["Your data has been erased.", "Tes données sont effacées."],
  "done.signOut": ["You have signed out.", "Ta session est fermée."],
};

export const t = translator(MESSAGES);
