// Makes and updates elements. Strings become text nodes, so a seed or a name cannot inject markup.

/** Children that are false, null or empty are left out. */
const nodes = (children) =>
  children
    .flat(Infinity)
    .filter(Boolean)
    .map((child) => (child instanceof Node ? child : new Text(child)));

export const byId = (id) => document.getElementById(id);

export const openDialog = () => document.querySelector("dialog[open]");

export const closeDialog = () => openDialog()?.close();

export function el(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...nodes(children));
  return node;
}

export const div = (className, ...children) => el("div", { className }, ...children);

export const classes = (...names) => names.filter(Boolean).join(" ");

/**
 * Give an element these children, keeping the nodes that it has where they fit. A button that was
 * replaced would lose the focus and any click in progress, and an old card would slide in again.
 */
export const fill = (id, ...children) => patch(byId(id), nodes(children));

function patch(parent, wanted) {
  wanted.forEach((node, place) => {
    const old = parent.childNodes[place];
    if (!old) parent.append(node);
    else if (identity(old) !== identity(node)) old.replaceWith(node);
    else if (node instanceof Element) update(old, node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

/** `key` is for elements that are new whenever it changes. */
const identity = (node) => [node.nodeName, node.nodeValue, node.id, node.key].join();

function update(old, node) {
  for (const name of old.getAttributeNames()) old.toggleAttribute(name, node.hasAttribute(name));
  for (const { name, value } of node.attributes) old.setAttribute(name, value);
  old.onclick = node.onclick;
  old.oncontextmenu = node.oncontextmenu;
  patch(old, [...node.childNodes]);
}
