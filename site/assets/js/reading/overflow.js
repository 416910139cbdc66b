// Lets the keyboard scroll a table that is wider than the screen.

const observer = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
    if (!target.isConnected) observer.unobserve(target);
  }
});

/** @param {Element} scroller */
export function enhance(scroller) {
  observer.observe(scroller);
}
