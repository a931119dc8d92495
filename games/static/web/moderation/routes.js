import { _ } from "../languages/gettext.js";
import { lazy } from "../ui/lazy.js";

export const routes = [
  {
    path: /^\/notices$/,
    draw: lazy(() => import("./notices.js"), "noticesPage"),
    title: _("Notices"),
  },
];
