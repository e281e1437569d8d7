// What a view needs of its surroundings. The static site shows views in a frame, and brings its own.

const server = {
  fetch: (url, request) => fetch(url, request),
  go: (url) => location.assign(url),
  goInstead: (url) => location.replace(url),
  stayAt: (url) => history.replaceState(null, "", url),
  shared: (url) => url,
  isReturning: performance.getEntriesByType("navigation")[0]?.type === "back_forward",
  whenSilent: "mantlet is not answering. Start it again, then repeat this.",
  whereKept: async () => "Fights are kept on the computer that runs mantlet.",
};

export const host = window.frameElement?.host ?? server;
export const here = () => new URL(document.baseURI);

// A browser may refuse its storage, or fill it. Then a value lasts as long as the view.
function memory(kind) {
  const unstored = new Map();
  return {
    get(key) {
      try {
        return unstored.has(key) ? unstored.get(key) : window[kind].getItem(key);
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        if (value === null) window[kind].removeItem(key);
        else window[kind].setItem(key, value);
        unstored.delete(key);
      } catch {
        unstored.set(key, value);
      }
    },
  };
}

export const inTab = memory("sessionStorage");
export const inBrowser = memory("localStorage");
