// The index of questions. It searches in the browser, and costs far less than a hundred of Streamlit's own links.
export default function ({ data, parentElement }) {
  const part = (selector) => parentElement.querySelector(selector);
  const first = data.first.flatMap((question) => data.entries.find((entry) => entry.question === question) ?? []);

  function search() {
    const words = plain(part("input").value).split(" ").filter(Boolean);
    const found = data.entries.filter(({ question, page, hidden_words }) =>
      words.every((word) => plain(`${question} ${page} ${hidden_words}`).includes(word)),
    );
    const results = found.length ? byPage(found) : [element("p", "No question has all of those words.")];
    part(".shown").replaceChildren(...(words.length ? results : first.map((entry) => link(entry, true))));
  }

  part("input").oninput = search;
  part("details").ontoggle = () => part(".all").replaceChildren(...byPage(data.entries));
  search();
}

// So that "lambda" finds λ, and "off policy" finds off-policy.
function plain(text) {
  const spelled = { λ: "lambda", α: "alpha", ε: "epsilon", γ: "gamma" };
  return text.toLowerCase().replace(/[λαεγ]/g, (letter) => spelled[letter]).replace(/[^\p{L}\p{N}./]+/gu, " ");
}

function byPage(entries) {
  return [...Map.groupBy(entries, (entry) => entry.page)].map(([page, own]) => {
    const section = element("section");
    section.append(element("h3", page), ...own.map((entry) => link(entry, entry.is_main)));
    return section;
  });
}

function link({ question, address }, isMain) {
  return element("a", question, { href: address, className: isMain ? "lab-link" : "lab-link tried" });
}

function element(tag, textContent = "", properties = {}) {
  return Object.assign(document.createElement(tag), { textContent, ...properties });
}
