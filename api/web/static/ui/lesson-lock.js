// A pupils' device stays in its lesson until the lesson releases it.

import { storedValue } from "./storage.js";

/** The id of the lesson that this device has joined. */
export const joinedLesson = storedValue("lesson");

// A code may lead to the next lesson, if the teacher has forgotten to end this one.
const ALLOWED = /^\/(join\/[^/]+|lessons\/[0-9a-f-]{36})\/?$/;

/** The address to open in place of the present one, if a child has typed their way out. */
export function lessonAddressInstead() {
  const id = joinedLesson.read();
  return id && !ALLOWED.test(location.pathname) ? `/lessons/${id}` : null;
}
