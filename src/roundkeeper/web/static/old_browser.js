// Tells a browser that is too old so. It is a classic script in ES5, since such a browser may parse no other.
function lacksWhatPagesUse() {
  try {
    return !(
      "popover" in HTMLElement.prototype &&
      HTMLScriptElement.supports("importmap") &&
      CSS.supports("selector(:has(a))") &&
      CSS.supports("height", "1dvh") &&
      CSS.supports("color", "color-mix(in srgb, red, blue)") &&
      window.HTMLDialogElement &&
      window.structuredClone &&
      AbortSignal.timeout &&
      Array.prototype.findLast
    );
  } catch (_missing) {
    return true;
  }
}

function closeBand() {
  document.body.removeChild(document.getElementById("old-browser"));
}

function tellOfOldBrowser() {
  var band = document.createElement("p");
  var button = document.createElement("button");
  button.textContent = "Try anyway";
  button.style.marginLeft = "12px";
  button.addEventListener("click", closeBand);
  band.id = "old-browser";
  band.setAttribute("role", "alert");
  band.textContent = [
    "This browser is too old for Roundkeeper, so parts of this page may not work.",
    "Use Chrome or Edge 114, Firefox 125, Safari 17 (iOS 17 on an iPhone or iPad), or a later one.",
  ].join(" ");
  band.style.cssText = "position:relative;z-index:9999;margin:0;padding:12px;background:#a52c1b;color:#fff";
  band.style.font = "18px/1.3 sans-serif";
  band.appendChild(button);
  document.body.insertBefore(band, document.body.firstChild);
}

if (lacksWhatPagesUse()) document.addEventListener("DOMContentLoaded", tellOfOldBrowser);
