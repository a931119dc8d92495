// @ts-check
// Handing a login on to another device, by a link or its QR code.

import { post } from "../api/client.js";
import { _ } from "../languages/gettext.js";
import { action, copyable } from "../ui/buttons.js";
import { dialog } from "../ui/dialog.js";
import { h, svg } from "../ui/dom.js";

const MARGIN = 4;

/** @param {string[]} rows */
function qrCode(rows) {
  const size = rows.length + 2 * MARGIN;
  const squares = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x + MARGIN} ${y + MARGIN}h1v1h-1z` : "")),
  );
  return svg(
    "svg.qr",
    { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": _("The link as a QR code") },
    svg("path", { d: squares.join("") }),
  );
}

async function showLink() {
  /** @type {Schemas["LoginLink"]} */
  const { url, qr } = await post("me/login-link/");
  dialog(_("Log in on another device"), () => [
    h("p", _("Point the other device’s camera at this code, or open the link there.")),
    qrCode(qr),
    copyable(_("Login link"), url),
    h("p.hint", _("It works once, for 15 minutes. Whoever has it gets into your account.")),
  ]);
}

export const anotherDevice = () => [
  h("p.muted", _("Log in on a phone, a computer or the terminal with no password.")),
  h("div.row", action("", _("Show a login code"), showLink)),
];
