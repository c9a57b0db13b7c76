// The games that the client offers, in the order of the home page. No other shared file names one.

import { labyrinth } from "./labyrinth/descriptor.js";
import { mayage } from "./mayage/descriptor.js";

/** @type {GameDescriptor<any>[]} */
export const GAMES = [labyrinth, mayage];
