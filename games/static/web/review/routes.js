// @ts-check

import { pgettext } from "../languages/gettext.js";
import { lazy } from "../ui/lazy.js";

export const routes = [
  {
    path: /^\/games\/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\/review$/,
    draw: lazy(() => import("./page.js"), "reviewPage"),
    // Translators: An analysis of how someone played a game that is over.
    title: pgettext("of a game", "Review"),
  },
];
