// Small helpers for the document. Text always goes in as text.

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.getElementById(id);
  if (!element) {
    throw new Error(`the page has no #${id}`);
  }
  return element as T;
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** One choice of a group of radio buttons. */
export function radio(group: string, value: string, label: string, checked = false): HTMLLabelElement {
  return make("label", {}, make("input", { type: "radio", name: group, value, checked }), make("span", {}, label));
}

export function chosen(group: HTMLElement): string {
  return group.querySelector<HTMLInputElement>("input:checked")?.value ?? "";
}

export function choose(group: HTMLElement, value: string): void {
  for (const input of group.querySelectorAll("input")) {
    input.checked = input.value === value;
  }
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  make("a", { href, download: name }).click();
  window.setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
