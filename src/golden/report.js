// Lays each new picture over its golden, with a slider to wipe between them. The copies are made
// here so that the page holds each picture's bytes only once.
for (const section of document.querySelectorAll("section")) {
  if (!section.querySelector(".difference")) continue;
  const slider = document.createElement("div");
  const label = document.createElement("label");
  const input = document.createElement("input");
  const wipe = () => slider.style.setProperty("--split", `${input.value}%`);
  Object.assign(input, { type: "range", step: "any", value: 50, oninput: wipe });
  label.append(input, "golden on the left, new on the right");
  slider.className = "slider";
  slider.append(...[".golden", ".new"].map((name) => section.querySelector(name).cloneNode()), label);
  section.append(slider);
  wipe();
}
