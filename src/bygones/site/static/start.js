/** Starts the page, and then the engine behind it. */

import { usualChoices } from "../../page/choice.js";
import { ready, startEngine } from "./engine.js";
import { addFooter } from "./footer.js";
import { mode } from "./modes.js";
import { startSpeaking } from "./notices.js";
import { canWorkOffline, holdVersion, keepForOffline } from "./offline.js";
import { settings } from "./settings.js";

/** On a first visit, the front page has the network to itself for so many milliseconds. */
const HEAD_START = 400;

holdVersion();
if (canWorkOffline && navigator.serviceWorker.controller) startEngine();
for (const choice of Object.values(settings.usual)) usualChoices.set(choice.game, choice);
if (Object.keys(settings.boards).length) (await import("./boards.js")).shelveBoards();
const { speaking, views } = await import("../../page/app.js");
if (mode === "embed") views[""] = () => import("./embed.js");
if (mode === "kiosk") views.workshop = views[""];
await speaking;
startSpeaking();
setTimeout(startEngine, HEAD_START);
const kept = canWorkOffline && mode !== "embed" && ready.then(keepForOffline);
if (mode === "kiosk") (await import("./kiosk.js")).runKiosk();
if (!mode) addFooter(kept || new Promise(() => {}));
