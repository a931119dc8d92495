// @ts-check

import { _ } from "../languages/gettext.js";
import { lazy } from "../ui/lazy.js";

export const routes = [
  {
    path: /^\/enter$/,
    draw: lazy(() => import("./enter.js"), "askPage"),
    title: _("Log in by e-mail"),
    open: true,
  },
  {
    path: /^\/enter\/(.+)$/,
    draw: lazy(() => import("./enter.js"), "enterPage"),
    title: _("Log in"),
    open: true,
  },
];
