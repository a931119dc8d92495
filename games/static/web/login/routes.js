// @ts-check

import { lazy } from "../ui/lazy.js";

export const routes = [
  {
    path: /^\/enter$/,
    draw: lazy(() => import("./enter.js"), "askPage"),
    title: "Log in by e-mail",
    open: true,
  },
  {
    path: /^\/enter\/(.+)$/,
    draw: lazy(() => import("./enter.js"), "enterPage"),
    title: "Log in",
    open: true,
  },
];
