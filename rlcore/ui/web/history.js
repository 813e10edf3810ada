if (!window.backWatcher) {
  const KEPT = ["embed", "embed_options"];
  // A link opens as Forward would. Streamlit's own links may add two entries to the history, and Back then goes astray.
  addEventListener("click", (click) => {
    const link = click.composedPath().find((each) => each.classList?.contains("lab-link"));
    if (!link) return;
    const address = new URL(link.href);
    for (const [key, value] of new URLSearchParams(location.search)) {
      if (KEPT.includes(key) && !address.searchParams.has(key, value)) address.searchParams.append(key, value);
    }
    link.href = address;
    if (click.ctrlKey || click.metaKey || click.shiftKey || click.altKey) return;
    click.preventDefault();
    history.pushState({}, "", link.href);
    dispatchEvent(new PopStateEvent("popstate"));
    document.querySelector(".stMain").scrollTo(0, 0);
  });

  // Streamlit forgets a Back or Forward that the server never heard, which would leave the page at odds with its link.
  const app = document.querySelector(".stApp");
  let unheard = false;
  addEventListener("popstate", () => (unheard = true));
  window.backWatcher = new MutationObserver((changes) => {
    const became = (name, state) => changes.some((c) => c.attributeName === name) && app.getAttribute(name) === state;
    if (became("data-test-script-state", "running")) unheard = false;
    if (became("data-test-connection-state", "CONNECTED") && unheard) location.reload();
  });
  window.backWatcher.observe(app, { attributes: true });
}
