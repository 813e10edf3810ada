// Runs again whenever the server sends new data. The charts read the frame from the body: see scrubber.py.
export default function ({ data, parentElement }) {
  const part = (selector) => parentElement.querySelector(selector);
  const slider = part("input"), play = part(".play"), last = data.stops.length - 1;
  const captions = data.captions.map(({ colour, longest }) => {
    const caption = document.createElement("p");
    caption.append(document.createElement("span"));
    caption.dataset.longest = longest;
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
    if (slider.valueAsNumber === last) setPlaying(false);
  }

  function moveTo(frame) {
    setPlaying(false);
    show(frame);
  }

  slider.oninput = () => moveTo(slider.valueAsNumber);
  part(".back").onclick = () => moveTo(slider.valueAsNumber - 1);
  part(".on").onclick = () => moveTo(slider.valueAsNumber + 1);
  play.onclick = () => {
    if (!play.timer && slider.valueAsNumber === last) show(0);
    setPlaying(!play.timer);
  };

  const subject = JSON.stringify([data.label, data.stops, data.start, data.freshStarts]);
  const frame = slider.subject === subject ? slider.valueAsNumber : data.start;
  Object.assign(slider, { subject, max: last, ariaLabel: data.label });
  part(".captions").replaceChildren(...captions);
  moveTo(frame);
  return () => clearInterval(play.timer);
}
