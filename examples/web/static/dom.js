// Strings become text nodes and never markup, so a seed or a game's name cannot inject any.

const present = (children) => children.flat().filter(Boolean);

export const byId = (id) => document.getElementById(id);

/** Make an element. Children that are false, null or empty are left out. */
export function el(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...present(children));
  return node;
}

export const div = (className, ...children) => el("div", { className }, ...children);

export const fill = (id, ...children) => byId(id).replaceChildren(...present(children));
