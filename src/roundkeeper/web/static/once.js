// One press acts once. Every page loads this, and it hears each press before any control does.
//
// A press is an echo of the one before it if it comes at the same place, and either as quickly as a double click or
// before the first one's answer could be seen. An echo reaches nothing, whatever lies under it by then.
// A control needs to say something only if it is meant to be pressed again and again:
//   data-repeats="always"  a stepper: every press counts
//   data-repeats="in-runs" Next or Undo: two quick presses are one, but of three or more every one counts
//   data-grain="PIXELS"    a surface with places as small as that, such as the map's squares
const DOUBLE_MS = 350;
const BOUNCE_MS = 50; // no finger is back on a key so soon
const NOTICING_MS = 150;
export const READING_MS = 500; // for which a question that comes unasked takes no press
const BEAT_MS = [100, 800]; // between the presses of a run
const NEAR = { mouse: 8, pen: 16, touch: 24 }; // pixels
const CONTROLS = "button, a, select, summary, label, [type=checkbox], [type=radio]";
const FIELDS = "textarea, input:not([type=checkbox], [type=radio])";
const MOVING_KEYS = /^(Arrow|Page|Home|End|Tab|Shift|Control|Alt|Meta)/;

const pressOn = (target, at, more) => {
  const control = target.closest?.(CONTROLS) ?? null;
  const deed = { waiting: 0, answeredAt: -Infinity, hasChanged: false };
  return { target, control, label: control?.ariaLabel, at, deed, isEcho: false, ...more };
};
let press = pressOn(document, -Infinity);
let typedAt = -Infinity;

// Every request passes through here, so that the press that caused it is known to wait for it.
// One that only reads counts while it may still lead to a change, as a form's does before it runs.
export function awaited(request, isChange = true) {
  const { deed } = press;
  if (!isChange && (deed.hasChanged || performance.now() - press.at > DOUBLE_MS)) return request;
  deed.hasChanged ||= isChange;
  deed.waiting++;
  return request.finally(() => {
    deed.waiting--;
    deed.answeredAt = performance.now();
  });
}

export const typedWithin = (ms) => performance.now() - typedAt < ms;

const isTooSoon = (at, { deed, ...earlier }) =>
  at - earlier.at < DOUBLE_MS || deed.waiting > 0 || at - deed.answeredAt < NOTICING_MS;

// A list may hand its button to the next row, and then the label tells them apart.
const isSameControl = (one, other) =>
  one.control !== null && one.control === other.control && one.label === other.label;

function isNear(event, { x, y }) {
  const grain = Number(event.target.closest?.("[data-grain]")?.dataset.grain ?? Infinity);
  return Math.hypot(event.clientX - x, event.clientY - y) <= Math.min(NEAR[event.pointerType] ?? NEAR.mouse, grain / 2);
}

function swallow(event, keepsDefault = false) {
  event.stopImmediatePropagation();
  if (!keepsDefault) event.preventDefault();
}

function onPointerDown(event) {
  if (event.button !== 0 || !event.isPrimary) return;
  const earlier = press;
  press = pressOn(event.target, event.timeStamp, { x: event.clientX, y: event.clientY });
  const isAgain = isSameControl(press, earlier);
  const repeats = isAgain && press.control.dataset.repeats;
  const isInField = event.target === earlier.target && event.target.matches(FIELDS);
  if (repeats === "always" || isInField || !(isAgain || isNear(event, earlier))) return;
  const beat = press.at - earlier.at;
  const isInStep = repeats === "in-runs" && beat >= BEAT_MS[0] && beat <= BEAT_MS[1];
  // A double click and then, after a look, a single one are no run: its beat is even.
  if (isInStep && (earlier.isInRun || beat <= 2 * earlier.withheldAfter)) {
    Object.assign(press, { isInRun: true, owesOne: !earlier.isInRun });
  } else if (isTooSoon(press.at, earlier)) {
    const selects = event.target === earlier.target && !press.control;
    Object.assign(press, { isEcho: true, deed: earlier.deed, withheldAfter: isInStep ? beat : 0, selects });
    if (!isAgain) press.control = null;
  }
}

// A drag is never an echo, so the press itself goes through, and is called off if it ends where it began.
function onPointerUp(event) {
  if (event.button !== 0 || !event.isPrimary) return;
  press.isEcho &&= isNear(event, press);
  Object.assign(press, { at: event.timeStamp, x: event.clientX, y: event.clientY });
  if (!press.isEcho) return;
  swallow(event);
  event.target.dispatchEvent(new PointerEvent("pointercancel", { bubbles: true }));
}

function onClick(event) {
  if (press.isEcho && event.isTrusted && !press.isOver) swallow(event);
  else if (press.owesOne) {
    press.owesOne = false;
    event.target.dispatchEvent(new MouseEvent("click", event));
  }
  press.isOver = true; // a screen reader's click comes with no press of its own
}

function onKeyDown(event) {
  const { key = "", target, timeStamp: at } = event;
  if (MOVING_KEYS.test(key)) {
    if (!event.repeat) press = pressOn(document, at);
    return;
  }
  const isShortcut = (event.ctrlKey || event.metaKey) && !target.value;
  const isText = target.matches?.(FIELDS) && !isShortcut && (key !== "Enter" || target.matches("textarea"));
  if (isText || /^\d$/.test(key)) typedAt = performance.now();
  if (event.repeat) {
    const hasStayed = target === press.target;
    if (!isText || !hasStayed) swallow(event, hasStayed && key !== "Enter");
    return;
  }
  const earlier = press;
  press = pressOn(target, at, { key });
  if (key !== earlier.key || (isText && target === earlier.target)) return;
  const isBounce = at - earlier.at < BOUNCE_MS;
  // A letter's meaning is fixed. Enter and Space press whatever has the focus by now.
  const presses = (key === "Enter" || key === " ") && !event.ctrlKey && !event.metaKey;
  const repeats = isSameControl(press, earlier) && press.control.dataset.repeats;
  if (isBounce || (presses && !repeats && earlier.deed.hasChanged && isTooSoon(at, earlier))) {
    Object.assign(press, { isEcho: true, deed: earlier.deed, isOver: key !== " " });
    swallow(event);
  }
}

const LISTENERS = {
  pointerdown: onPointerDown,
  mousedown: (event) => event.button === 0 && press.isEcho && swallow(event, press.selects),
  pointerup: onPointerUp,
  pointercancel: (event) => event.isTrusted && Object.assign(press, pressOn(document, -Infinity)), // it was a scroll
  click: onClick,
  keydown: onKeyDown,
  keyup: (event) => event.key === press.key && Object.assign(press, { at: event.timeStamp }),
  input: (event) => event.target.matches(FIELDS) && Object.assign(press, { key: undefined }), // Enter has new text to send
};
for (const [type, listener] of Object.entries(LISTENERS)) addEventListener(type, listener, true);
