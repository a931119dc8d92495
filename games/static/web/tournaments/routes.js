import { announcePage } from "./announce.js";
import { listPage } from "./list.js";
import { tournamentPage } from "./tournament.js";

const ID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";

export const routes = [
  { path: /^\/tournaments$/, draw: listPage, title: "Tournaments" },
  { path: /^\/tournaments\/new$/, draw: announcePage, title: "Announce a tournament" },
  { path: RegExp(`^/tournaments/(${ID})$`), draw: tournamentPage, title: "Tournament" },
];
