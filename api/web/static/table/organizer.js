// A game that a lesson or a tournament has opened.

import { link } from "../ui/navigation.js";
import { art } from "../ui/widgets.js";
import { t } from "../words/index.js";

/** @param {Pick<Game, "lessonId" | "tournamentId">} game */
export const isOrganized = (game) => Boolean(game.lessonId ?? game.tournamentId);

/** The way back from the game's own address, or null for an ordinary game. @param {Game} game */
export function organizerLink({ lessonId, tournamentId }, classes = "button") {
  if (lessonId) return link(classes, `/lessons/${lessonId}`, art("back"), t("backToLesson"));
  if (!tournamentId) return null;
  return link(classes, `/tournaments/${tournamentId}`, art("trophy"), t("backToTournament"));
}
