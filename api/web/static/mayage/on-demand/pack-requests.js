// What the teacher's screens ask of the server about packs, their sheets and their pictures.

import { query, request } from "../../net/api.js";
import { REFUSAL } from "../../net/documents.js";
import { download, Refused } from "../../net/http.js";
import { ensureSignedIn, session } from "../../net/session.js";
import { loadWordsFor } from "../../ui/notices.js";
import { timeoutSignal } from "../../ui/time.js";
import { saveAs } from "../../ui/widgets.js";

const LARGEST_UPLOAD_MB = 24;
const UPLOAD_MILLISECONDS = 90_000; // the server may take a minute over a workbook
const SLOW_BYTES_PER_MS = 25;
const REMARK = "{ row code en: message(language: EN) fr: message(language: FR) }";
const OR_WHY_NOT = `... on SheetProblems { problems ${REMARK} warnings ${REMARK} } ${REFUSAL}`;
const SAVE = `mutation ($input: SavePackInput!) {
  result: savePack(input: $input) { ... on Pack { key hash draft warnings ${REMARK} } ${OR_WHY_NOT} }
}`;
const CHECK = `query ($draft: String!) {
  result: draftPreview(draft: $draft) { ... on PackPreview { warnings ${REMARK} } ${OR_WHY_NOT} }
}`;

/**
 * @typedef {{problems?: Remark[], warnings?: Remark[]}} Remarks
 * @typedef {{key: string, hash: string, draft: Draft}} SavedPack
 */

/** The packs that come with Tablée, and the viewer's own. @returns {Promise<Pack[]>} */
export const readPacks = async () => (await query("{ packs { key name uploadedAt } }")).packs;

/** @param {string} key @returns {Promise<SavedPack | null>} Null unless it is the viewer's own. */
export async function readPack(key) {
  const document = "query ($key: String!) { pack(key: $key) { key hash draft } }";
  const { pack } = await query(document, { key });
  return pack?.draft ? { ...pack, draft: JSON.parse(pack.draft) } : null;
}

/**
 * @param {Draft} draft @param {{key?: string | null, commandId: string, basedOn?: string | null}} place
 * @returns {Promise<Remarks & {pack?: SavedPack}>}
 */
export async function savePack(draft, place) {
  const input = { ...place, draft: JSON.stringify(draft) };
  const { problems, warnings, ...saved } = await request(SAVE, { input });
  if (problems) return { problems, warnings };
  return { warnings, pack: { ...saved, draft: JSON.parse(saved.draft) } };
}

/** @param {Draft} draft @returns {Promise<Remarks>} */
export const checkDraft = (draft) => request(CHECK, { draft: JSON.stringify(draft) });

/** @param {string} key */
export const deletePack = (key) =>
  request(`mutation ($key: String!) { result: deletePack(key: $key) { ${REFUSAL} } }`, { key });

/** @param {string} key @param {string} name */
export async function downloadSheet(key, name) {
  const path = `/games/packs/${encodeURIComponent(key)}/sheet.xlsx`;
  saveAs(`${name}.xlsx`, await download(path, session()?.token));
}

/** @param {Blob} sheet @param {Record<string, string>} options @returns {Promise<Remarks & {draft?: Draft}>} */
export async function readSheet(sheet, options) {
  const { draft, problems, warnings } = await upload(
    `sheet?${new URLSearchParams(options)}`,
    sheet,
  );
  const flat = (/** @type {{message: object}} */ { message, ...rest }) => ({ ...rest, ...message });
  return {
    draft: draft ? JSON.parse(draft) : undefined,
    problems: problems.map(flat),
    warnings: warnings.map(flat),
  };
}

/** These get another address, so that one that had expired is fetched again. @type {Set<string>} */
const uploaded = new Set();

/** @param {Blob} file @returns {Promise<string>} Its id. */
export async function uploadPicture(file) {
  const { id } = await upload("picture", file);
  uploaded.add(id);
  return id;
}

/** @param {DraftPicture} picture @returns {CardPicture} */
export const withAddress = ({ id, description }) => ({
  url: `/games/pictures/${id}${uploaded.has(id) ? "?new" : ""}`,
  description,
});

/** @param {Blob} file */
export async function refuseIfTooLarge(file) {
  if (file.size <= LARGEST_UPLOAD_MB * 2 ** 20) return;
  await refuse({ code: "LIMIT_REACHED", reason: "UPLOAD_TOO_LARGE", limit: LARGEST_UPLOAD_MB });
}

/** @param {string} path @param {Blob} body */
async function upload(path, body) {
  await refuseIfTooLarge(body);
  await ensureSignedIn();
  const response = await fetch(`/games/uploads/${path}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${session()?.token}` },
    body,
    signal: timeoutSignal(UPLOAD_MILLISECONDS + body.size / SLOW_BYTES_PER_MS),
  }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  const retryAfterSeconds = Number(response?.headers.get("Retry-After")) || undefined;
  return refuse({ code: "UNAVAILABLE", retryAfterSeconds, ...answer });
}

/** @param {Refusal} refusal */
async function refuse(refusal) {
  await loadWordsFor(refusal);
  throw new Refused(refusal);
}
