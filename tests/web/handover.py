"""Between tests a browser keeps the client loaded, since loading it costs more than most tests.

The client starts afresh whenever another tab logs in or out, so the login changes in that way.
"""

COUNT_REQUESTS = """{
    window.requestsUnderWay = 0;
    const counted = (ask) => function (...given) {
        requestsUnderWay++;
        return ask.apply(this, given).finally(() => requestsUnderWay--);
    };
    window.fetch = counted(fetch);
    for (const read of ["text", "json", "blob"])
        Response.prototype[read] = counted(Response.prototype[read]);
}"""
# Gives false if the test changed the size of text or the deck, or a reply could reach the next.
PUT_DOWN = """() => {
    if (document.documentElement.style.length || localStorage["eights.deck"]) return false;
    if (requestsUnderWay) return false;
    const loggedIn = JSON.parse(localStorage["eights.login"] ?? "null");
    history.replaceState(null, "", "#/between-tests");
    localStorage.clear();
    dispatchEvent(loggedIn ? new StorageEvent("storage") : new HashChangeEvent("hashchange"));
    return !requestsUnderWay;
}"""
TAKE_UP = """(hash) => {
    for (const id of ["page", "toasts", "announcer"]) document.getElementById(id).replaceChildren();
    document.activeElement.blur();
    scrollTo(0, 0);
    history.replaceState(null, "", hash);
    const loggedIn = localStorage["eights.login"];
    dispatchEvent(loggedIn ? new StorageEvent("storage") : new HashChangeEvent("hashchange"));
}"""
