// The names that a host types to invite people.

import { Problem } from "../api/client.js";
import { _ } from "../languages/gettext.js";

export const typedNames = (text) =>
  text
    .split(/[\s,;]+/)
    .map((name) => name.replace(/^@/, ""))
    .filter(Boolean);

/** The names in the form's `field`. An e-mail address is refused there, as the server would. */
export function invitees(values, field) {
  const names = typedNames(values[field]);
  const address = names.find((name) => name.includes("@"));
  if (!address) return names;
  const detail = _(
    "{address} looks like an e-mail address. Invite players by username, or send them the table’s link.",
    { address },
  );
  throw new Problem(400, { code: "invalid", detail, errors: { [field]: [detail] } });
}

/** Calls `invite` for every name in the form. Those that are refused stay there, with the reasons. */
export async function inviteEach(values, form, invite) {
  const refused = new Map();
  for (const name of invitees(values, "username"))
    await invite(name).catch((problem) => {
      const reason = problem.body?.errors?.username?.[0] ?? problem.message;
      refused.set(name, [_("{name} was not invited.", { name }), reason].join(" "));
    });
  form.elements.username.value = [...refused.keys()].join(", ");
  if (refused.size)
    throw new Problem(400, { code: "invalid", errors: { username: [...refused.values()] } });
}
