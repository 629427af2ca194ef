// These run in the page.

/** Whatever makes the page scroll sideways, and text that is cut off, spills out of its box or breaks inside a word. */
export function layoutFaults(width: number): string[] {
  const faults = document.documentElement.scrollWidth > width ? ['the page scrolls sideways'] : [];
  const walker = document.createTreeWalker(
    document.querySelector('dialog[open]') ?? document.body,
    NodeFilter.SHOW_TEXT,
  );
  const range = document.createRange();
  while (walker.nextNode()) {
    const text = walker.currentNode;
    const parent = text.parentElement;
    // A mark in the week grid, a meeting's row and a listing's summary are shortened on purpose, and open in full on a tap.
    if (
      !text.textContent?.trim() ||
      !parent?.checkVisibility() ||
      parent.closest('.unseen, .mark, .shortened, .summary')
    )
      continue;
    range.selectNode(text);
    const { left, right, top, bottom, height } = range.getBoundingClientRect();
    if (height === 0) continue;
    let isOut = left < -1 || right > width + 1;
    for (let box: Element | null = parent; box && box !== document.body && !isOut; box = box.parentElement) {
      const { overflow, backgroundColor, position } = getComputedStyle(box);
      if (overflow !== 'visible' || backgroundColor !== 'rgba(0, 0, 0, 0)' || box.matches('a, button')) {
        const edge = box.getBoundingClientRect();
        // Letters stand a little taller than a tight line.
        const slack = parseFloat(getComputedStyle(parent).fontSize) / 5;
        const isTooTall = overflow !== 'auto' && (top < edge.top - slack || bottom > edge.bottom + slack);
        isOut = left < edge.left - 1 || right > edge.right + 1 || isTooTall;
      }
      if (position === 'fixed') break;
    }
    // Large text is hyphenated instead.
    const words =
      getComputedStyle(parent).hyphens === 'auto' ? [] : text.textContent.matchAll(/(?<!\S)\p{L}{2,16}(?!\S)/gu);
    for (const { 0: word, index } of words) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (range.getClientRects().length > 1) faults.push(`“${word}” is broken in two`);
    }
    if (isOut) faults.push(`“${text.textContent.slice(0, 30)}” in ${parent.tagName}.${parent.getAttribute('class')}`);
  }
  const ruler = new OffscreenCanvas(1, 1).getContext('2d');
  for (const select of document.querySelectorAll('select')) {
    const { fontWeight, fontSize, fontFamily, paddingLeft, paddingRight } = getComputedStyle(select);
    const chosen = select.selectedOptions[0]?.text;
    if (!ruler || !chosen || !select.checkVisibility()) continue;
    ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const room = select.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    if (ruler.measureText(chosen).width > room + 2) faults.push(`“${chosen}” in a menu`);
  }
  return faults;
}

/** Draws `long` for each name that `pattern` finds, until the function that it returns is called. */
export function lengthenNames({ pattern, long }: { pattern: RegExp; long: string }): () => void {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const changed: [node: Node, before: string, after: string][] = [];
  while (walker.nextNode()) {
    const before = walker.currentNode.nodeValue ?? '';
    const after = before.replace(pattern, long);
    if (after !== before) changed.push([walker.currentNode, before, after]);
  }
  for (const [node, , after] of changed) node.nodeValue = after;
  return () => {
    for (const [node, before, after] of changed) if (node.nodeValue === after) node.nodeValue = before;
  };
}
