// Streamlit's boxes for text and numbers. One is known by its label, since it is often replaced.

const FIELD = 'input[type="text"], input[type="search"], input[type="number"], textarea';

// A notebook keeps its own boxes. Those of two steps have one label, but neither succeeds the other.
export const isField = (target) =>
  target.matches?.(FIELD) && target.ariaLabel && target.role !== "combobox" && !target.dataset.box;

// Whether a key sends the text of the field that it was pressed in.
export const isEntering = ({ target, key, ctrlKey, metaKey }) =>
  key === "Enter" && (target.tagName === "INPUT" || ctrlKey || metaKey);

export function fieldInView(label) {
  const fields = [...document.querySelectorAll(FIELD)];
  return fields.find((each) => each.ariaLabel === label && each.offsetParent);
}

// React does not see a value that is simply assigned.
export function typeInto(field, text) {
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(field), "value").set.call(field, text);
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
