// A page's main button waits while what is on screen is not yet what Python would use.

const MAIN_BUTTON = '[data-testid="stBaseButton-primary"]';

let emptyField = null;

// Streamlit refills an emptied number with its old value as the focus leaves, so that must not.
function holdEmptyNumber(event) {
  const field = document.activeElement;
  const isEmpty = field.type === "number" && field.value === "" && !field.placeholder;
  emptyField = isEmpty && event.target.closest(MAIN_BUTTON) ? field : null;
  if (emptyField) event.preventDefault();
}

function holdClick(event) {
  if (!event.target.closest(MAIN_BUTTON)) return;
  const upload = document.querySelector(".ws-uploader .ws-progress");
  const field = emptyField;
  emptyField = null;
  if (upload || field) event.stopPropagation();
  if (upload) upload.scrollIntoView({ block: "nearest" });
  if (field) {
    field.setCustomValidity("Type a number.");
    field.reportValidity();
    field.addEventListener("input", () => field.setCustomValidity(""), { once: true });
  }
}

document.addEventListener("mousedown", holdEmptyNumber, { capture: true });
document.addEventListener("click", holdClick, { capture: true });
