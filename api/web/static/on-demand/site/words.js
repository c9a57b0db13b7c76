import { MESSAGES as FIRST_LOAD, translator } from "../../words/index.js";

/** @satisfies {Messages} */
export const MESSAGES = {
  ...FIRST_LOAD,
  close: ["Close", "Fermer"],
  contact: ["Contact:", "Contact :"],
  siteTable: ["Table", "Tableau"],
  poweredBy: ["This site runs on Tablée.", "Ce site fonctionne avec Tablée."],
  noSuchSitePage: ["This site has no such page.", "Ce site n’a pas cette page."],
  announcement: ["Announcement", "Annonce"],
  hide: ["Hide this announcement", "Masquer cette annonce"],
  maintenance: [
    "The site will stop soon. You can finish your game, but no new one can start.",
    "Le site va bientôt s’arrêter. Tu peux finir ta partie, mais pas en commencer une autre.",
  ],
  welcome: ["Welcome!", "Bienvenue !"],
  membersOnly: [
    "This site is private. Without an account, you need a code to play.",
    "Ce site est privé. Sans compte, il faut un code pour jouer.",
  ],
  haveAccount: ["Got an account?", "Tu as un compte ?"],
  signIn: ["Sign in", "Me connecter"],
  askForInvitation: [
    "For an account, ask the person who runs this site for an invitation.",
    "Pour avoir un compte, demande une invitation à la personne qui gère ce site.",
  ],
};

export const t = translator(MESSAGES);
