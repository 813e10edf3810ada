// Saves the pictures as they stand on the screen, at the scrubber's frame, under their question and its answer.
const WIDTH = 1920, HEIGHT = 1080, MARGIN = 60;

export default function ({ data, parentElement }) {
  const button = parentElement.querySelector("button");
  button.onclick = async () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
    const pen = canvas.getContext("2d"), theme = getComputedStyle(document.querySelector(".stApp"));
    const family = getComputedStyle(document.querySelector("h1")).fontFamily;
    pen.fillStyle = theme.backgroundColor;
    pen.fillRect(0, 0, WIDTH, HEIGHT);
    pen.fillStyle = theme.color;
    const frame = document.querySelector(".st-key-scrubber") ? [document.body.frameName] : [];
    const words = (selector) => document.querySelector(selector).innerText.replaceAll("\u2060", "").split(/(?<=\s)/);
    let top = write(pen, words("h1"), 56, `bold 56px ${family}`, MARGIN / 2);
    top = write(pen, words(".st-key-sentence"), 34, `34px ${family}`, top + 8);
    top = writeColourKey(pen, data.key, button, `bold 28px ${family}`, top + 8);
    pen.fillStyle = theme.color;
    top = write(pen, [...frame, ...data.settings].join(";\0 ").split("\0"), 24, `24px ${family}`, top);
    await drawCharts(pen, top + MARGIN / 2);
    Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download: `${data.file}.png` }).click();
  };
}

// Wraps between the pieces, and returns where the text ends.
function write(pen, pieces, size, font, top) {
  pen.font = font;
  const lines = [""];
  for (const piece of pieces) {
    if (pen.measureText(lines.at(-1) + piece).width > WIDTH - 2 * MARGIN) lines.push("");
    lines[lines.length - 1] += piece;
  }
  lines.forEach((line) => pen.fillText(line.trim(), MARGIN, (top += 1.35 * size)));
  return top;
}

function writeColourKey(pen, key, host, font, top) {
  let left = MARGIN;
  pen.font = font;
  for (const [name, colour] of Object.entries(key)) {
    host.style.borderColor = colour; // so that the browser works out the theme's colour
    pen.fillStyle = getComputedStyle(host).borderTopColor;
    pen.fillText(`● ${name}`, left, top + 38);
    left += pen.measureText(`● ${name}`).width + 36;
  }
  return left > MARGIN ? top + 46 : top;
}

async function drawCharts(pen, top) {
  const charts = [...document.querySelectorAll(".st-key-pictures .stVegaLiteChart svg.marks")];
  const boxes = charts.map((chart) => chart.getBoundingClientRect());
  const [left, upper] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, lower] = ["right", "bottom"].map((side) => Math.max(...boxes.map((box) => box[side])));
  const room = HEIGHT - MARGIN / 2 - top, scale = Math.min((WIDTH - 2 * MARGIN) / (right - left), room / (lower - upper));
  pen.translate((WIDTH - scale * (right - left)) / 2, top + (room - scale * (lower - upper)) / 2);
  pen.scale(scale, scale);
  const fonts = await embeddedFonts();
  for (const [index, chart] of charts.entries()) {
    const copy = chart.cloneNode(true), image = new Image(), box = boxes[index];
    copy.insertAdjacentHTML("afterbegin", `<style>${fonts}</style>`);
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
    await image.decode();
    pen.drawImage(image, box.left - left, box.top - upper, box.width, box.height);
  }
}

// An SVG image can fetch nothing, so the page's font goes inside it.
async function embeddedFonts() {
  const rules = [...document.styleSheets].filter((sheet) => sheet.href?.startsWith(location.origin)).flatMap((sheet) => [...sheet.cssRules]);
  const faces = rules.filter((rule) => rule instanceof CSSFontFaceRule && rule.style.fontFamily.includes("Source Sans"));
  const embedded = faces.map(async (face) => {
    const address = face.cssText.match(/url\("(.*?)"\)/)[1], reader = new FileReader();
    reader.readAsDataURL(await (await fetch(new URL(address, face.parentStyleSheet.href))).blob());
    await new Promise((resolve) => (reader.onload = resolve));
    return face.cssText.replace(address, reader.result);
  });
  return (await Promise.all(embedded)).join("");
}
