// Views are functions of state. This draws them, and changes only what differs, so that focus and
// transitions survive. Strings become text nodes: nothing is ever parsed as markup.

import { ignoreSecondTaps } from "./taps.js";

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, VNode>} */
const vnodeOf = new WeakMap();
let paint = () => {};
let isPaintDue = false;

/**
 * Makes a virtual element. Props are attributes, except for `on…` handlers, `key`, `css`, `created`, `value` and `checked`.
 * @param {string} selector A tag and its classes, like `button.big`.
 * @param {Record<string, any>} [props]
 * @param {View[]} children
 * @returns {VNode}
 */
export function h(selector, props = {}, ...children) {
  return { selector, props, children: flatten(children) };
}

/** @param {HTMLElement} root @param {() => View} view @param {() => void} afterwards */
export function mount(root, view, afterwards) {
  ignoreSecondTaps(root);
  paint = () => {
    isPaintDue = false;
    patchChildren(root, flatten([view()]));
    afterwards();
  };
  redraw();
}

/** Call it after changing state outside an event handler. A handler is followed by a redraw. */
export function redraw() {
  if (!isPaintDue) queueMicrotask(() => paint());
  isPaintDue = true;
}

/** @param {View[]} views @returns {(VNode | string)[]} */
function flatten(views) {
  return views.flatMap((view) => {
    if (Array.isArray(view)) return flatten(view);
    if (typeof view === "number") return String(view);
    return view && view !== true ? view : [];
  });
}

/** @param {VNode | string | undefined} view */
function identity(view) {
  return typeof view === "object" ? `${view.selector} ${view.props.key}` : "text";
}

/** @param {Element} parent @param {(VNode | string)[]} views */
function patchChildren(parent, views) {
  const unused = [...parent.childNodes];
  const nodes = views.map((view) => {
    const wanted = identity(view);
    const index = unused.findIndex((node) => identity(vnodeOf.get(node)) === wanted);
    return index < 0 ? create(parent, view) : unused.splice(index, 1)[0];
  });
  for (const node of unused) node.remove();
  views.forEach((view, index) => {
    const node = nodes[index];
    if (typeof view === "object") patch(/** @type {HTMLElement} */ (node), view);
    else if (node.nodeValue !== view) node.nodeValue = view;
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index]);
  });
}

/** @param {Element} parent @param {VNode | string} view */
function create(parent, view) {
  if (typeof view === "string") return document.createTextNode(view);
  const [tag] = view.selector.split(".");
  const isSvg = tag === "svg" || parent.namespaceURI === SVG;
  const element = isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
  if (view.props.created) queueMicrotask(() => view.props.created(element));
  return element;
}

/** @param {HTMLElement} element @param {VNode} view */
function patch(element, view) {
  const old = vnodeOf.get(element)?.props ?? {};
  const classes = [...view.selector.split(".").slice(1), view.props.class].filter(Boolean);
  /** @type {VNode["props"]} */
  const props = { ...view.props, class: classes.join(" ") || null };
  vnodeOf.set(element, { ...view, props });
  patchChildren(element, view.children);
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    if (name === "value" || name === "checked") {
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value);
    } else if (name.startsWith("on")) element.addEventListener(name.slice(2), handle);
    else if (name === "css") Object.assign(element.style, value);
    else if (name === "key" || name === "created" || value === old[name]) continue;
    else if (value == null || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
}

/** @param {Event} event */
function handle(event) {
  const props = vnodeOf.get(/** @type {Node} */ (event.currentTarget))?.props;
  const result = props?.[`on${event.type}`]?.(event);
  if (result instanceof Promise) result.finally(redraw);
  redraw();
}
