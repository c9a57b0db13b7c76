// An ESLint rule that refuses a built-in or a web API which a browser in `browserslist` lacks.
// TypeScript says what a name refers to, and MDN's data says which browsers have it. The published
// plugins miss either instance methods or static ones, such as `AbortSignal.timeout`.

import { createRequire } from "node:module";
import browserslist from "browserslist";
import ts from "typescript";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

const TARGETS = browserslist().map((target) => {
  const [browser, version] = target.replace("ios_saf", "safari_ios").split(" ");
  return { browser, version: Number.parseFloat(version) };
});

/** MDN's entry for a global, or for a member of the first of `owners` that has one. */
function featureOf(name, owners) {
  const entry = (global) => mdn.javascript.builtins[global] ?? mdn.api[global];
  if (!owners) return entry(name) ?? mdn.api.Window[name];
  if (owners.includes("Window")) return featureOf(name);
  return owners
    .map((owner) => entry(owner)?.[name] ?? entry(owner)?.[`${name}_static`])
    .find(Boolean);
}

function isSupported({ __compat }, { browser, version }) {
  const number = (text) => Number.parseFloat(String(text).replace("≤", ""));
  return [__compat.support[browser]]
    .flat()
    .filter((range) => !range.prefix && !range.alternative_name && !range.flags)
    .some(
      (range) =>
        number(range.version_added) <= version && !(number(range.version_removed) <= version),
    );
}

/** The names under which MDN may list the members of a type: its own, then those that it extends. */
function ownersOf(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(ownersOf);
  const bases = (type.target ?? type).getBaseTypes() ?? [];
  return [type.symbol?.name, ...bases.flatMap(ownersOf)];
}

/** `Object` for a member of `ObjectConstructor`, and `URL` for one of `declare var URL: {…}`. */
function declarerOf(declaration) {
  const named = ts.findAncestor(declaration.parent, (node) => node.name);
  return named?.name.text.replace(/^Readonly|Constructor$/, "");
}

export default {
  meta: {
    type: "problem",
    messages: { missing: "`{{name}}` is missing from {{browsers}}." },
  },
  create(context) {
    const { program, getTypeAtLocation, getSymbolAtLocation } = context.sourceCode.parserServices;
    const checker = program.getTypeChecker();
    const builtInDeclarations = (symbol) =>
      (symbol?.declarations ?? []).filter((declaration) =>
        program.isSourceFileDefaultLibrary(declaration.getSourceFile()),
      );

    function check(node, feature) {
      const lacking = TARGETS.filter((target) => feature && !isSupported(feature, target));
      if (lacking.length === 0) return;
      const browsers = lacking.map(({ browser, version }) => `${browser} ${version}`).join(", ");
      context.report({ node, messageId: "missing", data: { name: node.name, browsers } });
    }

    function checkMember(object, member) {
      const type = checker.getApparentType(getTypeAtLocation(object).getNonNullableType());
      const declarations = builtInDeclarations(type.getProperty(member.name));
      if (declarations.length === 0) return;
      check(member, featureOf(member.name, [...ownersOf(type), ...declarations.map(declarerOf)]));
    }

    return {
      "MemberExpression[computed=false]": (node) => checkMember(node.object, node.property),
      "ObjectPattern > Property[computed=false]": (node) => checkMember(node.parent, node.key),
      Program(node) {
        const scope = context.sourceCode.getScope(node);
        const uses = [...scope.through, ...scope.variables.flatMap((each) => each.references)];
        for (const { identifier } of uses) {
          const isBuiltIn = builtInDeclarations(getSymbolAtLocation(identifier)).length > 0;
          if (isBuiltIn) check(identifier, featureOf(identifier.name));
        }
      },
    };
  },
};
