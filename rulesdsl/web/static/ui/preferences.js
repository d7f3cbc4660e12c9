/** Each person's language and theme. */

import { redraw } from "../route.js";
import { recall, remember } from "../storage.js";
import { language, say } from "../words.js";
import { h } from "./dom.js";
import { segments } from "./widgets.js";

const darkDevice = matchMedia("(prefers-color-scheme: dark)");
darkDevice.addEventListener("change", applyPreferences);

export function applyPreferences() {
  const { theme = "auto" } = recall();
  document.documentElement.lang = language();
  document.documentElement.dataset.theme = theme === "auto" && darkDevice.matches ? "dark" : theme;
}

export function preferences() {
  const themes = { auto: say("theme_auto"), light: say("theme_light"), dark: say("theme_dark") };
  return h(
    "div",
    "stack",
    segments(say("language"), { en: "English", ja: "日本語" }, language(), (lang) => {
      remember({ lang });
      redraw();
    }),
    segments(say("theme"), themes, recall().theme ?? "auto", (theme) => {
      remember({ theme });
      applyPreferences();
    }),
  );
}
