// @ts-check

import { lazy } from "../ui/lazy.js";

export const routes = [
  {
    path: /^\/provider\/(\w+)$/,
    draw: lazy(() => import("./outcome.js"), "outcomePage"),
    title: "Signing in",
    open: true,
  },
  {
    path: /^\/invited\/(.+)$/,
    draw: lazy(() => import("./invited.js"), "invitedPage"),
    title: "Invitation",
    open: true,
  },
];
