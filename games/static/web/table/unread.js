// A message counts as read only once the chat has been on the screen.

/** `onChange(unread, newest)` gets how many are unread, and the newest message's number. */
export function unreadMessages(panel, lastRead, signal, onChange) {
  const unread = new Set();
  let newest = lastRead;
  let inView = false;

  function update() {
    if (inView && !document.hidden) unread.clear();
    onChange(unread.size, newest);
  }

  const observer = new IntersectionObserver(
    (changes) => {
      inView = changes.at(-1).intersectionRatio >= 0.5;
      update();
    },
    { threshold: 0.5 },
  );
  observer.observe(panel);
  signal.addEventListener("abort", () => observer.disconnect());
  document.addEventListener("visibilitychange", update, { signal });

  return {
    /** Gives whether the message is news to the player. */
    add({ number, text }, own) {
      const news = number > lastRead && Boolean(text) && !own;
      newest = Math.max(newest, number);
      if (news) unread.add(number);
      update();
      return news;
    },
    remove({ number }) {
      unread.delete(number);
      update();
    },
  };
}
