// Streamlit forgets a Back or Forward that the server never heard, which would leave the page at odds with its link.
if (!window.backWatcher) {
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
