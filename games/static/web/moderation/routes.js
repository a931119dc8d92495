import { noticesPage } from "./notices.js";

export const routes = [{ path: /^\/notices$/, draw: noticesPage, title: "Notices" }];
