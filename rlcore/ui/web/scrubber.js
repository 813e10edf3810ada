// Runs again whenever the server sends new data. The charts read the frame from the body: see scrubber.py.
const REST_MS = 400;

export default function ({ data, parentElement, setTriggerValue }) {
  const part = (selector) => parentElement.querySelector(selector);
  const slider = part("input"), play = part(".play"), last = data.stops.length - 1;
  const captions = data.captions.map(({ colour, longest, of }) => {
    const caption = document.createElement("p"), words = caption.appendChild(document.createElement("span"));
    words.dataset.of = of && `${of}: `;
    caption.dataset.longest = words.dataset.of + longest;
    caption.style.borderColor = colour;
    return caption;
  });

  function show(frame) {
    slider.value = frame;
    const now = slider.valueAsNumber;
    part("output").textContent = document.body.frameName = `${data.label}: ${data.stops[now]}`;
    slider.setAttribute("aria-valuetext", data.stops[now]);
    captions.forEach((caption, index) => (caption.firstChild.textContent = data.captions[index].texts[now]));
    document.body.value = now;
    document.body.dispatchEvent(new Event("scrub"));
  }

  function setPlaying(playing) {
    clearInterval(play.timer);
    play.timer = playing ? setInterval(tick, data.frameMs) : null;
    play.textContent = playing ? "❚❚" : "▶";
    play.setAttribute("aria-label", playing ? "Pause" : "Play");
  }

  function tick() {
    show(slider.valueAsNumber + 1);
    if (slider.valueAsNumber === last) moveTo(last);
  }

  // Once the bar has come to rest, the server puts its frame in the link.
  function moveTo(frame) {
    setPlaying(false);
    show(frame);
    clearTimeout(slider.resting);
    const rest = { frame: slider.valueAsNumber === data.start ? null : slider.valueAsNumber, scene: data.scene };
    slider.resting = setTimeout(() => setTriggerValue("rest", rest), REST_MS);
  }

  slider.oninput = () => {
    setPlaying(false);
    clearTimeout(slider.resting);
    show(slider.valueAsNumber);
  };
  slider.onchange = () => moveTo(slider.valueAsNumber);
  part(".back").onclick = () => moveTo(slider.valueAsNumber - 1);
  part(".on").onclick = () => moveTo(slider.valueAsNumber + 1);
  play.hidden = !data.frameMs;
  play.onclick = () => {
    if (play.timer) return moveTo(slider.valueAsNumber);
    if (slider.valueAsNumber === last) show(0);
    setPlaying(true);
  };

  const subject = JSON.stringify([data.label, data.stops, data.start, data.scene]), isSame = slider.subject === subject;
  const frame = isSame ? slider.valueAsNumber : (data.frame ?? data.start);
  if (!isSame) clearTimeout(slider.resting);
  Object.assign(slider, { subject, max: last, ariaLabel: data.label });
  part(".captions").replaceChildren(...captions);
  setPlaying(isSame && Boolean(play.timer));
  show(frame);
  return () => {
    clearInterval(play.timer);
    clearTimeout(slider.resting);
  };
}
