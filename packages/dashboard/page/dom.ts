// Updates change nodes in place and leave selected text alone, so that it can be copied from a page
// that changes every second. What comes from the server is only ever set as text, with any character
// that would hide or reorder it written out.
import { printable } from '@tallyring/core/internal/format';

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

export function append<Tag extends keyof HTMLElementTagNameMap>(
  parent: Element,
  tag: Tag,
  className = '',
  text = '',
): HTMLElementTagNameMap[Tag] {
  const element = parent.appendChild(document.createElement(tag));
  if (className) element.className = className;
  element.textContent = printable(text);
  return element;
}

export function isSelected(node: Node): boolean {
  const selection = getSelection();
  return selection?.type === 'Range' && selection.containsNode(node, true);
}

export function setText(element: Element, text: string): void {
  const shown = printable(text);
  if (element.textContent !== shown && !isSelected(element)) element.textContent = shown;
}

/** Sets the text, and hides the element if there is none. */
export function setNote(element: HTMLElement, text: string): void {
  setText(element, text);
  element.hidden = text === '';
}

export type Show<Item> = (item: Item) => void;

/**
 * Gives the function that makes `parent` show a list, with one lasting child for each key. `build`
 * fills a new child, and gives the function that shows an item in it.
 */
export function keyedChildren<Item>(
  parent: HTMLElement,
  tag: keyof HTMLElementTagNameMap,
  keyOf: (item: Item) => string,
  build: (child: HTMLElement, first: Item) => Show<Item>,
): Show<readonly Item[]> {
  const children = new Map<string, { element: HTMLElement; show: Show<Item> }>();

  function childFor(item: Item) {
    const known = children.get(keyOf(item));
    if (known) return known;
    const element = document.createElement(tag);
    const child = { element, show: build(element, item) };
    children.set(keyOf(item), child);
    return child;
  }

  return (items) => {
    const wanted = items.map((item) => {
      const child = childFor(item);
      child.show(item);
      return child.element;
    });
    const present = [...parent.children];
    const selected = present.filter(isSelected);
    const focused = present.find((child) => child.contains(document.activeElement));
    // Any child that came between two selected ones would join the selection.
    if (selected.length <= 1) arrange(parent, wanted, selected[0] ?? focused);
    for (const [key, { element }] of children)
      if (element.parentNode !== parent) children.delete(key);
  };
}

/** Moving a node ends the selection or the focus in it, so the others move around `pinned`. */
function arrange(parent: HTMLElement, wanted: Element[], pinned: Element | undefined): void {
  const staying = new Set(wanted);
  for (const child of [...parent.children]) if (!staying.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of wanted) {
    if (child === next || child === pinned) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}
