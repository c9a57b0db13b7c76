// The queries of progress. Each asks for little, as a teacher's requests share one CPU quota.

import { DOWNLOAD } from "../../net/documents.js";
import { PRINTED_CARDS } from "./pupil-sheet.js";

const CARDS_ON_SCREEN = 50;
const DATES = "since: $since, until: $until";
const ASSESSED = "tried passed hasEnoughTries trend";
const SUMMARY = `pupil { id name picture level } unanswered ${ASSESSED} skills { skill ${ASSESSED} }`;
const WEEKS = "{ monday tried passed }";
const ANSWER = "{ id at prompt solution given outcome canBeOverruled }";

/** @param {string} selection @param {string} [variables] */
const ofClass = (selection, variables = "") =>
  `query ($id: ID!, $since: Date, $until: Date ${variables}) { class(id: $id) { ${selection} } }`;

export const OVERVIEW = ofClass(`name timeZone
  progress(${DATES}) { ${SUMMARY} suggestedLevel }
  weeks(${DATES}) ${WEEKS}
  mostMissed(${DATES}, first: 6) { prompt solution tried missed pupils }`);

export const PUPIL = ofClass(
  `name timeZone
  progress(${DATES}, pupilId: $pupilId) {
    ${SUMMARY} weeks ${WEEKS} missed(first: ${CARDS_ON_SCREEN}) ${ANSWER} overruled ${ANSWER}
  }`,
  "$pupilId: ID",
);

export const PRINTED = ofClass(
  `progress(${DATES}) { pupil { id } weeks ${WEEKS} missed(first: ${PRINTED_CARDS}) ${ANSWER} }`,
);

export const SHEET = ofClass(
  `progressCsv(${DATES}, language: $language) ${DOWNLOAD}`,
  "$language: Language!",
);
