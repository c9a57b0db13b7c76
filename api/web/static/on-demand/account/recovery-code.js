// Shows a recovery code to the person who asked for it, and not to the next at this device.

import { Refused } from "../../net/http.js";
import { session, sessionEvents } from "../../net/session.js";
import { h, redraw } from "../../ui/dom.js";
import { storedValue } from "../../ui/storage.js";
import { repeat } from "../../ui/time.js";
import { button } from "../../ui/widgets.js";
import { isUnanswered } from "./requests.js";
import { t } from "./words.js";

const SHOWN_MINUTES = 5;

// The id of a player whose latest code has not been written down. It outlasts a reload.
const unnoted = storedValue("unnotedCode");
const viewer = () => session()?.player.id;

/** @param {AbortSignal} signal */
export function recoveryCode(signal) {
  /** @type {{code: string, player?: string, until: number} | null} */
  let shown = null;

  function hide() {
    shown = null;
    redraw();
  }

  function hideIfDue() {
    if (shown && (shown.player !== viewer() || Date.now() > shown.until)) hide();
  }

  function noted() {
    unnoted.write(null);
    hide();
  }

  // By the date and not by one long timer, which would stop while a tablet sleeps.
  repeat(1000, signal, hideIfDue);
  sessionEvents.addEventListener("change", hideIfDue, { signal });
  document.addEventListener("visibilitychange", hideIfDue, { signal });
  addEventListener("pagehide", hide, { signal }); // or Back would bring it up again
  return {
    isUnnoted: () => unnoted.read() === viewer(),

    /** @param {() => Promise<string>} getCode */
    async obtain(getCode) {
      const before = unnoted.read();
      unnoted.write(viewer() ?? before); // first, as the page may close before the answer
      try {
        const code = await getCode();
        shown = { code, player: viewer(), until: Date.now() + SHOWN_MINUTES * 60_000 };
        unnoted.write(viewer());
      } catch (error) {
        if (error instanceof Refused && !isUnanswered(error)) unnoted.write(before);
        throw error;
      }
    },

    view: () =>
      shown && [
        h(
          "div.callout",
          { role: "status", created: reveal },
          h("small", {}, t("keepRecoveryCode", { minutes: SHOWN_MINUTES })),
          h("b", {}, shown.code),
        ),
        button(t("codeNoted"), noted, { icon: "check", class: "go", "data-next": true }),
      ],
  };
}

/** The form that was there was longer, so the page may have scrolled past this. @param {Element} element */
export const reveal = (element) => element.scrollIntoView({ block: "center" });
