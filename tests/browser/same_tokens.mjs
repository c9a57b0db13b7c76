// Reads `{name: [source, served]}`, and prints the names of the scripts whose tokens or lines differ.

import { readFileSync } from "node:fs";
import { parse } from "@typescript-eslint/parser";

function tokens(script) {
  const found = parse(script, { tokens: true, loc: true, range: true }).tokens;
  return JSON.stringify(found.map(({ value, loc }) => [value, loc.start.line]));
}

for (const [name, [source, served]] of Object.entries(JSON.parse(readFileSync(0, "utf8")))) {
  if (tokens(source) !== tokens(served)) console.log(name);
}
