// npm's oidc-provider on loopback: node real_provider.mjs PORT REDIRECT_URI CLIENT_ID SECRET

import { createRequire } from "node:module";
import process from "node:process";

const installed = createRequire(new URL("../../.ci/", import.meta.url));
const { default: Provider } = await import(installed.resolve("oidc-provider"));
const [port, redirect, client_id, client_secret] = process.argv.slice(2);

const provider = new Provider(`http://127.0.0.1:${port}`, {
  clients: [{ client_id, client_secret, redirect_uris: [redirect] }],
  pkce: { required: () => true },
  claims: { email: ["email", "email_verified"], profile: ["name"] },
  findAccount: (_, sub) => ({
    accountId: sub,
    claims: () => ({ sub, name: `${sub} Sá`, email: `${sub}@example.org`, email_verified: true }),
  }),
});

// Its pages for development would fetch a font from elsewhere.
provider.use(async (context, next) => {
  await next();
  if (typeof context.body === "string") {
    context.body = context.body.replace(/@import url\(.*?\);/g, "");
  }
});
provider.listen(Number(port), "127.0.0.1", () => console.log("Listening"));
