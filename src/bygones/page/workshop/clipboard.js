/** Taking over a paste into one of the form's fields. */

import { messageOf, toast } from "../dialog.js";
import { t } from "../words.js";

/**
 * Offer `take` whatever is pasted into a field. Some phones' keyboards paste as if by typing.
 * @param {HTMLElement} field
 * @param {(text: string) => boolean} take False leaves the paste to the browser. It throws to refuse.
 */
export function onPaste(field, take) {
  /** @type {(event: Event, text: string) => void} */
  const offer = (event, text) => {
    try {
      if (!take(text)) return;
    } catch (error) {
      toast(t("Nothing was pasted: {reason}.", { reason: messageOf(error) }));
    }
    event.preventDefault();
  };
  field.addEventListener("paste", (event) => {
    offer(event, event.clipboardData?.getData("text/plain") ?? "");
  });
  field.addEventListener("beforeinput", (event) => {
    const { inputType, data } = event;
    if (inputType === "insertText" && data && data.length > 1) offer(event, data);
  });
}
