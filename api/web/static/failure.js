// Shows the page's failure message when a script does not load, when one throws, or when the browser
// is too old. It is a classic script in ES5, so that it runs where the modules cannot.

(function () {
  /** @type {string | null} */
  var cause = null;

  /** The same choice as in words/index.js, which may not have loaded. */
  function language() {
    var saved = null;
    try {
      saved = JSON.parse(localStorage.getItem("tablee.language") || "null");
    } catch (_forbidden) {
      // The browser's own languages will do.
    }
    var known = [saved].concat(navigator.languages || navigator.language).filter(function (tag) {
      return /^(en|fr)/.test(tag);
    });
    return known.length ? known[0].slice(0, 2) : "en";
  }

  function show() {
    var panel = document.getElementById("failure");
    if (!panel) return; // the page is still being parsed
    // `hidden` works even if it is the stylesheet that has not loaded.
    var wanted = language();
    [].forEach.call(panel.querySelectorAll("[lang]"), function (/** @type {HTMLElement} */ words) {
      words.hidden = words.lang !== wanted;
    });
    [].forEach.call(panel.querySelectorAll("p"), function (/** @type {HTMLElement} */ message) {
      message.hidden = message.className !== (cause || "slow");
    });
    if (cause) panel.setAttribute("data-cause", cause);
  }

  /** The first cause is kept, because the others follow from it. @param {string} found */
  function fail(found) {
    cause = cause || found;
    show();
  }

  /** @param {ErrorEvent} event */
  function onError(event) {
    var target = /** @type {HTMLLinkElement} */ (event.target);
    // A stylesheet that is loaded on demand reports its own failure.
    var isNeeded = target.tagName === "SCRIPT" || (target.rel === "stylesheet" && !target.onerror);
    // The error may be an extension's.
    var isOurs = String(event.filename).indexOf(location.origin + "/static/") === 0;
    if (isNeeded) fail("not-loaded");
    else if (isOurs) fail("crashed");
  }

  /** @param {PromiseRejectionEvent} event */
  function onRejection(event) {
    // main.js, which listens after this, explains the server's refusals and cancels their events.
    setTimeout(function () {
      if (!event.defaultPrevented) fail("crashed");
    });
  }

  addEventListener("error", onError, true);
  addEventListener("unhandledrejection", onRejection);
  addEventListener("DOMContentLoaded", show);

  // `aspect-ratio` came to each browser at about the same time as the modules' newest syntax.
  if (!(window.CSS && CSS.supports("aspect-ratio", "1"))) fail("too-old");
})();
