import { _ } from "../languages/gettext.js";
import { lazy } from "../ui/lazy.js";

const ID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";

export const routes = [
  {
    path: /^\/tournaments$/,
    draw: lazy(() => import("./list.js"), "listPage"),
    title: _("Tournaments"),
  },
  {
    path: /^\/tournaments\/new$/,
    draw: lazy(() => import("./announce.js"), "announcePage"),
    title: _("Announce a tournament"),
  },
  {
    path: RegExp(`^/tournaments/(${ID})/change$`),
    draw: lazy(() => import("./announce.js"), "changePage"),
    title: _("Change the tournament"),
  },
  {
    path: RegExp(`^/tournaments/(${ID})$`),
    draw: lazy(() => import("./tournament.js"), "tournamentPage"),
    title: _("Tournament"),
  },
];
