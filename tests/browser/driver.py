"""Using the board as a person would, in data coordinates."""

from svmviz.export.document import SavedScene, to_token

READY = """async (root) => {
  const { outbox } = await import(new URL("board/outbox.js", location.href));
  const { draft, plot } = root.board;
  const resized = Math.abs(draft.aspect / draft.state.aspect - 1) < 0.01;
  return plot.size[0] > 0 && resized && !draft.behind && outbox.includesAll(draft.state);
}"""


class BoardPage:
    def __init__(self, page):
        self.page = page
        self.root = page.locator(".board")
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._hear)

    def _hear(self, entry):
        # On a deep link Streamlit finds its base path by trying addresses that do not exist.
        if entry.type == "error" and "/_stcore/" not in entry.location["url"]:
            self.errors.append(entry.text)

    def open(self, url):
        self.page.goto(url)
        return self.settle()

    def open_setup(self, url, setup):
        return self.open(f"{url}?s={to_token([SavedScene('', setup)])}")

    def read(self, expression):
        """Evaluate with `board`, `draft` and `plot` in scope."""
        scope = "const board = root.board, { draft, plot } = board;"
        return self.root.evaluate(f"(root) => {{ {scope} return {expression}; }}", timeout=60_000)

    def until(self, condition, seconds=60):
        for _ in range(seconds * 20):
            if condition():
                return self
            self.page.wait_for_timeout(50)
        raise AssertionError(f"Still false after {seconds} s. Console: {self.errors}")

    def settle(self):
        """Wait until the board shows the session's own state, with every edit in it."""
        return self.until(lambda: self.root.evaluate(READY, timeout=60_000))

    def points(self):
        return self.read(
            "[...draft.cloud.labels].map((label, row) => [...draft.cloud.at(row), label])"
        )

    def screen(self, x, y):
        box = self.page.locator(".stage").bounding_box()
        px, py = self.read(f"[plot.port.x({x}), plot.port.y({y})]")
        return box["x"] + px, box["y"] + py

    def free_support_vector(self):
        row = self.read("draft.frame.scene.marks.rings.values.indexOf(1)")
        return self.read(f"draft.cloud.at({max(row, 0)})")

    def click(self, x, y, **options):
        self.page.mouse.click(*self.screen(x, y), **options)

    def drag(self, start, end, release=True):
        self.page.mouse.move(*self.screen(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.screen(*end), steps=6)
        if release:
            self.page.mouse.up()

    def press(self, name):
        self.root.get_by_role("button", name=name).first.click()

    def panel(self, name):
        """The cells after a row's name in the side panel."""
        rows = self.root.locator(".blocks tr").evaluate_all(
            "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
        )
        return next((row[1:] for row in rows if row[0] == name), None)

    def choose(self, label, option):
        """Pick from one of Streamlit's select boxes."""
        box = self.page.get_by_role("combobox", name=label).first
        box.click()
        box.fill(option)
        self.page.get_by_role("option", name=option, exact=True).click()

    def dialog(self, button, tab=None):
        self.page.get_by_role("button", name=button).click()
        dialog = self.page.get_by_role("dialog")
        if tab:
            dialog.get_by_role("tab", name=tab).click()
        return dialog

    def download(self, button):
        with self.page.expect_download() as started:
            button.click()
        return started.value.path()
