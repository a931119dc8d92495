import { lazy } from "../ui/lazy.js";

export const routes = [
  {
    path: /^\/notices$/,
    draw: lazy(() => import("./notices.js"), "noticesPage"),
    title: "Notices",
  },
];
