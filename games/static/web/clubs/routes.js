// @ts-check

import { lazy } from "../ui/lazy.js";

const ID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";

export const routes = [
  { path: /^\/clubs$/, draw: lazy(() => import("./list.js"), "listPage"), title: "Clubs" },
  {
    path: /^\/clubs\/new$/,
    draw: lazy(() => import("./settings.js"), "foundPage"),
    title: "Start a club",
  },
  {
    path: RegExp(`^/clubs/(${ID})$`),
    draw: lazy(() => import("./club.js"), "clubPage"),
    title: "Club",
  },
  {
    path: RegExp(`^/clubs/(${ID})/change$`),
    draw: lazy(() => import("./settings.js"), "changePage"),
    title: "Change the club",
  },
  {
    path: RegExp(`^/clubs/(${ID})/members$`),
    draw: lazy(() => import("./members.js"), "membersPage"),
    title: "Members",
  },
];
