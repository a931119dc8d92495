// @ts-check

import { _ } from "../languages/gettext.js";
import { lazy } from "../ui/lazy.js";

const ID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";

export const routes = [
  { path: /^\/clubs$/, draw: lazy(() => import("./list.js"), "listPage"), title: _("Clubs") },
  {
    path: /^\/clubs\/new$/,
    draw: lazy(() => import("./settings.js"), "foundPage"),
    title: _("Start a club"),
  },
  {
    path: RegExp(`^/clubs/(${ID})$`),
    draw: lazy(() => import("./club.js"), "clubPage"),
    title: _("Club"),
  },
  {
    path: RegExp(`^/clubs/(${ID})/change$`),
    draw: lazy(() => import("./settings.js"), "changePage"),
    title: _("Change the club"),
  },
  {
    path: RegExp(`^/clubs/(${ID})/members$`),
    draw: lazy(() => import("./members.js"), "membersPage"),
    title: _("Members"),
  },
];
