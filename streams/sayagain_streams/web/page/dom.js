// Everything on the page is built here. Strings only ever become text nodes, so a caller's words are never markup.

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

export const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const byId = (id) => document.getElementById(id);

export const spaced = (name) => name.replaceAll("_", " ");

export const percent = (share) => `${Math.round(share * 100)}%`;

export function bar(share, kind = "") {
  const fill = html("i", { class: kind });
  fill.style.width = percent(Math.min(share, 1));
  return html("span", { class: "bar" }, fill);
}

export function show(node, message) {
  if (node.textContent !== message) node.textContent = message;
  node.hidden = !message;
}

// Resolved against the page without its credentials, which `fetch` refuses to find in an address.
export const endpoint = (path) => new URL(path, location.origin + location.pathname);
