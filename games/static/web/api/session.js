// Who is logged in. The login lives in localStorage, so every tab shares it.

const KEY = "eights.login";
const LAPSED = "eights.lapsed";
const listeners = new Set();

function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null;
  }
}

let login = stored();

function change(next) {
  login = next;
  listeners.forEach((listener) => listener());
}

function store({ username, token, guest = token === login?.token && login.guest }) {
  localStorage.setItem(KEY, JSON.stringify({ username, token, guest }));
  return { username, token, guest };
}

addEventListener("storage", (event) => {
  if (stored()?.token !== login?.token && [KEY, null].includes(event.key)) change(stored());
});

export const session = {
  get token() {
    return login?.token ?? null;
  },
  get username() {
    return login?.username ?? null;
  },
  get guest() {
    return login?.guest ?? false;
  },
  /** Whether anyone has ever logged in from this browser. */
  get returning() {
    return localStorage.getItem(KEY) !== null;
  },
  /** True if the last login was ended by the server, and not by the player. */
  get lapsed() {
    return localStorage.getItem(LAPSED) === "true";
  },
  begin(given) {
    change(store(given));
  },
  /** Begins a login at once, but has the page show it only when `work` is done. */
  async beginAfter(given, work) {
    login = store(given);
    await work();
    change(login);
  },
  end({ lapsed = false } = {}) {
    localStorage.setItem(LAPSED, lapsed);
    localStorage.setItem(KEY, "null");
    change(null);
  },
  onChange(listener) {
    listeners.add(listener);
  },
};
