// @ts-check
// Says why the page has not started. It is a plain script with no imports, so that it also runs
// where modules cannot: in a page that was opened from a file, or beside a module that is broken.

{
  const PATIENCE_MS = 8000;
  const card = /** @type {HTMLElement} */ (document.getElementById("starting"));
  const [words, retry] = card.children;

  /** @param {string} text */
  const explain = (text) => {
    words.textContent = text;
    card.classList.add("explained");
    // The page waits for its theme before it paints, but not at the price of staying blank.
    document.querySelector("script[blocking]")?.removeAttribute("blocking");
  };

  if (location.protocol === "file:") {
    explain(
      "A browser will not run this page from a file. Serve its folder, for example with " +
        "“python -m http.server”, and open the address that is printed.",
    );
    retry.remove();
  } else {
    const timer = setTimeout(explain, PATIENCE_MS, "The page is taking long to download.");
    /** @param {Event} event */
    const blame = (event) => {
      if (!(event instanceof ErrorEvent || event.target instanceof HTMLScriptElement)) return;
      clearTimeout(timer);
      explain("The page could not start: one of its scripts is missing, damaged, or too new for this browser.");
    };
    addEventListener("error", blame, { capture: true });
  }

  // A plain reload would take a damaged file from the cache again.
  retry.addEventListener("click", async (event) => {
    event.preventDefault();
    const files = performance.getEntriesByType("resource").filter(({ name }) => /\.(js|css)$/.test(name));
    const signal = AbortSignal.timeout(PATIENCE_MS);
    await Promise.allSettled(
      files.map(async ({ name }) => (await fetch(name, { cache: "reload", signal })).blob()),
    );
    location.reload();
  });
}
