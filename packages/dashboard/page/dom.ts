// Updates change nodes in place and leave selected text alone, so that it can be copied from a page
// that changes every second. What comes from the server is only ever set as text.

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

export function append(parent: Element, tag: string, className = ''): HTMLElement {
  const element = parent.appendChild(document.createElement(tag));
  if (className) element.className = className;
  return element;
}

export function isSelected(node: Node): boolean {
  const selection = getSelection();
  return selection?.type === 'Range' && selection.containsNode(node, true);
}

export function setText(element: Element, text: string): void {
  if (element.textContent !== text && !isSelected(element)) element.textContent = text;
}

/** Sets the length of the element's bar, from 0 to 1. */
export function setShare(element: HTMLElement, share: number): void {
  element.style.setProperty('--share', String(share));
}

/** Fills a new row with cells, and gives the function that shows an item in them. */
type RowBuilder<Item> = (row: HTMLElement) => (item: Item) => void;

/** Gives the function that makes a table's body show a list, with one lasting row for each key. */
export function keyedRows<Item>(
  body: HTMLElement,
  keyOf: (item: Item) => string,
  build: RowBuilder<Item>,
): (items: readonly Item[]) => void {
  const rows = new Map<string, { element: HTMLElement; show(item: Item): void }>();

  function rowFor(key: string) {
    const known = rows.get(key);
    if (known) return known;
    const element = document.createElement('tr');
    const row = { element, show: build(element) };
    rows.set(key, row);
    return row;
  }

  return (items) => {
    const wanted = items.map((item) => {
      const row = rowFor(keyOf(item));
      row.show(item);
      return row.element;
    });
    const selected = [...body.children].filter(isSelected);
    // Any row that came between two selected ones would join the selection.
    if (selected.length <= 1) arrange(body, wanted, selected[0]);
    for (const [key, { element }] of rows) if (!element.isConnected) rows.delete(key);
  };
}

/** Moving a node ends a selection in it, so the others move around `pinned`. */
function arrange(body: HTMLElement, wanted: Element[], pinned: Element | undefined): void {
  const staying = new Set(wanted);
  for (const row of [...body.children]) if (!staying.has(row)) row.remove();
  let next = body.firstElementChild;
  for (const row of wanted) {
    if (row === next || row === pinned) next = row.nextElementSibling;
    else body.insertBefore(row, next);
  }
}
