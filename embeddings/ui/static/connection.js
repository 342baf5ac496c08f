// Working through a lost connection. Streamlit's dialog about it would take the keyboard and cover
// the question, although a notebook's boxes need no connection.

const app = document.querySelector('[data-testid="stApp"]');

export function isConnected() {
  return app.dataset.testConnectionState === "CONNECTED";
}

export function onConnectionChange(listener) {
  new MutationObserver(listener).observe(app, { attributeFilter: ["data-test-connection-state"] });
}

// This all happens before the browser paints or takes another key. Once closed, the dialog stays
// away until the connection has come back.
function closeDialog() {
  if (isConnected() || !document.querySelector(".ws-notebook .ws-status")) return;
  const close = document.querySelector('[data-testid="stDialog"] [aria-label="Close"]');
  if (!close) return;
  const focused = document.activeElement;
  close.click();
  queueMicrotask(() => focused.focus({ preventScroll: true }));
}

new MutationObserver(closeDialog).observe(document.body, { childList: true, subtree: true });
