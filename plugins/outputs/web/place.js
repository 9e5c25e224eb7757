// Keeping the reader's place while parts of the page are drawn anew.

/**
 * Whether the reader has opened or closed a fold or a long list, by its id.
 * @type {Map<unknown, boolean>}
 */
export const opened = new Map();

/**
 * Makes `children` the content of `parent`. Those that are there already are not touched, so they keep their focus,
 * selection and scrolling.
 * @param {Element} parent
 * @param {(Element | false)[]} children
 */
export function arrange(parent, children) {
  const wanted = children.filter((child) => child !== false);
  for (const child of [...parent.children]) if (!wanted.includes(child)) child.remove();
  for (const [index, child] of wanted.entries()) {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  }
}

/**
 * Whether the reader has selected text in an element, which drawing it anew would lose.
 * @param {Element} element
 */
export function hasSelection(element) {
  const selection = getSelection();
  return selection?.isCollapsed === false && selection.containsNode(element, true);
}

/**
 * A way to find an element again, or the one that has replaced it.
 * @param {Element | null | undefined} element
 * @returns {() => Element | undefined}
 */
function bookmark(element) {
  const home = element?.closest("[id]");
  if (!element || !home) return () => undefined;
  const index = [...home.querySelectorAll(element.tagName)].indexOf(element);
  return () => {
    const successor = document.getElementById(home.id) ?? undefined;
    if (element.isConnected) return element;
    return element === home ? successor : successor?.querySelectorAll(element.tagName)[index];
  };
}

/** The first part that begins in the window, or else the one that fills it. At the very top, the page stays there. */
function landmark() {
  const parts = scrollY > 0 ? [...document.querySelectorAll("main > section, main .finding")] : [];
  const tops = parts.map((part) => part.getBoundingClientRect().top);
  return (
    parts[tops.findIndex((top) => top >= 0 && top < innerHeight / 2)] ?? parts[tops.findLastIndex((top) => top < 0)]
  );
}

/**
 * Makes a change, after which the same part of the page is in view and has the focus.
 * @param {() => void} change
 */
export function keepingPlace(change) {
  const [anchor, focused] = [landmark(), document.activeElement];
  const [findAnchor, findFocused] = [bookmark(anchor), bookmark(focused)];
  const top = anchor?.getBoundingClientRect().top;
  change();
  const heir = findFocused();
  if (heir !== focused && heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  const moved = findAnchor();
  if (moved) scrollBy(0, moved.getBoundingClientRect().top - top);
}
