const { Server } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const db = new PostgresStore(process.env.DATABASE_URL, {
  logging: false,
  // With no minimum, the pool would close its connections while it is the other server's turn.
  pool: { min: 16, max: 16 },
});

// `port` goes to Node's `listen` as it is, which is the only way to name an address.
Server({ games: [require("./game")], db, origins: false }).run({
  port: { host: "127.0.0.1", port: Number(process.env.PORT) },
});
