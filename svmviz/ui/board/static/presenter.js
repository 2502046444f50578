/** Presenter mode. It belongs to the tab, so it lasts while scenes move between pages. */

export const presenter = Object.assign(new EventTarget(), {
  on: false,

  toggle() {
    this.on = !this.on;
    document.body.classList.toggle("presenting", this.on);
    // A browser may refuse the full screen; the board still fills the window.
    if (this.on) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    presenter.dispatchEvent(new Event("change"));
  },
});

document.addEventListener("fullscreenchange", () => {
  if (presenter.on && !document.fullscreenElement) presenter.toggle();
});
addEventListener("popstate", () => presenter.on && presenter.toggle());
