// @ts-check

import { _ } from "../languages/gettext.js";
import { lazy } from "../ui/lazy.js";

export const routes = [
  {
    path: /^\/provider\/(\w+)$/,
    draw: lazy(() => import("./outcome.js"), "outcomePage"),
    title: _("Signing in"),
    open: true,
  },
  {
    path: /^\/invited\/(.+)$/,
    draw: lazy(() => import("./invited.js"), "invitedPage"),
    title: _("Invitation"),
    open: true,
  },
];
