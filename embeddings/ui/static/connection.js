// Whether the page can reach its server, as Streamlit judges it.

const app = document.querySelector('[data-testid="stApp"]');

export function isConnected() {
  return app.dataset.testConnectionState === "CONNECTED";
}

export function onConnectionChange(listener) {
  new MutationObserver(listener).observe(app, { attributeFilter: ["data-test-connection-state"] });
}
