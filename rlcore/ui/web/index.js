// The index of questions. As a hundred of Streamlit's own links, it cost more than the tour stop above it.
export default function ({ data, parentElement }) {
  const section = ([name, pages]) => {
    const column = element("section");
    column.append(element("h3", name), ...Object.entries(pages).flatMap(page));
    return column;
  };
  const page = ([title, [tabs, presets]]) => [element("h4", title), ...links(tabs, "main"), ...links(presets)];
  parentElement.querySelector(".first").replaceChildren(...links(data.first, "main"));
  parentElement.querySelector(".sections").replaceChildren(...Object.entries(data.sections).map(section));
}

function element(tag, textContent = "", properties = {}) {
  return Object.assign(document.createElement(tag), { textContent, ...properties });
}

function links(addresses, kind = "") {
  const className = `lab-link ${kind}`;
  return Object.entries(addresses).map(([question, href]) => element("a", question, { href, className }));
}
