/** What a translator has done to one element's children. */
interface Translation {
  /** The page's text nodes that it replaced, each with the words that it had. */
  readonly texts: Map<Text, string>;
  /** The page's elements that it replaced, each with its inline `display`. */
  readonly elements: Map<HTMLElement, string>;
}

/**
 * Keeps a page current under a browser's translator, which swaps text nodes for its own. Preact
 * would go on writing to the ones taken out, and every clock and score would freeze.
 *
 * So each node that is taken out is put back, empty or hidden, where Preact expects it. Once the
 * page changes one, its parent's translation is out of date and is dropped. The translator sees new
 * text, and translates that. Text that does not change stays translated.
 */
export class TranslationGuard {
  /** Each element's children, as the page itself rendered them. */
  readonly #rendered = new WeakMap<Node, ChildNode[]>();
  readonly #translations = new WeakMap<Node, Translation>();
  readonly #observer = new MutationObserver((records) => this.#afterOthers(records));

  constructor(root: HTMLElement) {
    this.#observer.observe(root, { subtree: true, childList: true, characterData: true });
  }

  /** Runs a render. What changes meanwhile is known to be the page's own doing. */
  around(render: () => void): void {
    this.#afterOthers(this.#observer.takeRecords());
    try {
      render();
    } finally {
      this.#afterRender(this.#observer.takeRecords());
    }
  }

  #afterRender(records: readonly MutationRecord[]): void {
    const added = new Set(records.flatMap(({ addedNodes }) => [...addedNodes]));
    const parents = new Set(
      records.filter(({ type }) => type === "childList").map(({ target }) => target),
    );
    for (const node of added) this.#learn(node);
    for (const parent of parents) {
      const before = new Set<Node>(this.#rendered.get(parent));
      const own = [...parent.childNodes].filter((child) => before.has(child) || added.has(child));
      this.#rendered.set(parent, own);
    }
    this.#noteWrites(records);
    for (const parent of parents) this.#outdate(parent);
    this.#observer.takeRecords();
  }

  /** Takes in what a translator did, and what signals wrote straight into text nodes. */
  #afterOthers(records: readonly MutationRecord[]): void {
    const restored = new Set(records.flatMap(({ addedNodes }) => [...addedNodes]));
    const parents = new Set<Node>();
    for (const { target, removedNodes } of records) {
      const own = this.#rendered.get(target);
      const lostText = [...removedNodes].some((node) =>
        node instanceof Text && own?.includes(node)
      );
      if (lostText || this.#translations.has(target)) parents.add(target);
    }
    for (const parent of parents) {
      // "Show original" may hand back the very nodes that were emptied here.
      const texts = [...this.#translations.get(parent)?.texts.keys() ?? []];
      if (texts.some((text) => restored.has(text))) this.#revert(parent);
      else this.#putBack(parent);
    }
    this.#noteWrites(records);
    this.#observer.takeRecords();
  }

  #learn(node: Node): void {
    if (!(node instanceof Element) || this.#rendered.has(node)) return;
    this.#rendered.set(node, [...node.childNodes]);
    for (const child of node.children) this.#learn(child);
  }

  #noteWrites(records: readonly MutationRecord[]): void {
    const written = records.filter(({ type }) => type === "characterData");
    const parents = written.flatMap(({ target }) => target.parentNode ?? []);
    // All of them first, or one's old words would be brought back over its new ones.
    for (const { target } of written) {
      if (target.parentNode) {
        this.#translations.get(target.parentNode)?.texts.delete(target as Text);
      }
    }
    for (const parent of parents) this.#outdate(parent);
  }

  /** Drops the translations that show an element's old content: its own, and any copy of it. */
  #outdate(element: Node): void {
    this.#revert(element);
    for (let node = element; node.parentNode !== null; node = node.parentNode) {
      const replaced = this.#translations.get(node.parentNode)?.elements;
      if (replaced?.has(node as HTMLElement)) this.#revert(node.parentNode);
    }
  }

  /** Makes the page's own nodes children of their parent again, in their order. */
  #putBack(parent: Node): void {
    const translation = this.#translations.get(parent) ?? { texts: new Map(), elements: new Map() };
    this.#translations.set(parent, translation);
    const { texts, elements } = translation;
    let next: Node | null = null;
    for (const node of [...this.#rendered.get(parent)!].reverse()) {
      const displaced = node.parentNode !== parent;
      if (displaced && node instanceof Text && !texts.has(node)) {
        if (parent.contains(node)) node.replaceWith(node.cloneNode());
        texts.set(node, node.data);
        node.data = "";
      } else if (node instanceof HTMLElement && !parent.contains(node) && !elements.has(node)) {
        elements.set(node, node.style.display);
        node.style.display = "none";
      }
      if (displaced || (next !== null && precedes(next, node))) parent.insertBefore(node, next);
      next = node;
    }
  }

  /** Gives an element back the children that the page rendered. */
  #revert(parent: Node): void {
    const translation = this.#translations.get(parent);
    if (translation === undefined) return;
    this.#translations.delete(parent);
    const own = new Set(this.#rendered.get(parent));
    for (const child of [...parent.childNodes]) if (!own.has(child)) child.remove();
    for (const [text, words] of translation.texts) text.data = words;
    for (const [element, display] of translation.elements) element.style.display = display;
  }
}

function precedes(one: Node, other: Node): boolean {
  return (one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
}
