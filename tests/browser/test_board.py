import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx
from sklearn.svm import SVC

from svmviz.data.builtin import Source
from svmviz.work.setup import Setup

LI_HANG = Setup.opening(Source(name="li-hang-example"))


def shown(board, name):
    return float(board.panel(name)[0].replace("−", "-"))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_first_screen_is_solved_fits_and_asks_nothing_of_other_hosts(
    fresh_browser, url, scheme
):
    board, requests = fresh_browser(color_scheme=scheme), []
    board.page.on("request", lambda request: requests.append(request.url))
    board.open(url)
    expect(board.root.get_by_text("They agree")).to_be_visible()
    box = board.root.bounding_box()
    assert box["y"] + box["height"] <= 768 and box["x"] + box["width"] <= 1366
    assert board.read("board.dark") == (scheme == "dark")
    assert board.read("plot.port.perX / plot.port.perY") == approx(1)
    assert [each for each in requests if not each.startswith((url, "blob:", "data:"))] == []


def test_the_solution_follows_a_drag_before_release(board, url):
    board.open_setup(url, LI_HANG)
    view = board.read("plot.port.window")
    board.drag((1, 1), (2, 2), release=False)
    board.until(lambda: shown(board, "w₁") == approx(1, abs=0.02))
    board.page.mouse.up()
    points = np.array(board.settle().points())
    svc = SVC(kernel="linear", C=1e6).fit(points[:, :2], points[:, 2])
    assert shown(board, "b") == approx(svc.intercept_[0], abs=0.01)
    assert board.read("plot.port.window") == view


def test_the_solution_follows_the_c_slider_before_release(board):
    before = shown(board, "Margin 2/‖w‖")
    track = board.root.get_by_role("slider", name="C").bounding_box()
    middle = track["y"] + track["height"] / 2
    board.page.mouse.move(track["x"] + track["width"] / 3, middle)
    board.page.mouse.down()
    board.page.mouse.move(track["x"] + track["width"] / 8, middle, steps=5)
    board.until(lambda: shown(board, "Margin 2/‖w‖") > 1.5 * before)
    board.page.mouse.up()
    assert board.settle().read("draft.state.settings.C") < 0.05


def test_fast_clicks_all_arrive_and_undo_one_by_one(board):
    start = len(board.points())
    places = [board.screen(-2.6 + 0.17 * step, 1.7) for step in range(15)]
    for place in places:
        board.page.mouse.click(*place)
    assert len(board.settle().points()) == start + 15
    for key in ["Control+z"] * 3 + ["Control+y"]:
        board.page.keyboard.press(key)
    assert len(board.settle().points()) == start + 13


def test_brush_flip_erase_and_clear(board, url):
    board.open_setup(url, Setup.opening(Source(name="empty")))
    expect(board.root.get_by_text("click the board to add points")).to_be_visible()
    board.page.keyboard.press("b")
    board.drag((-2, -1), (-2, 1))
    expect(board.root.get_by_text("needs two classes")).to_be_visible()
    board.page.keyboard.press("d")
    board.click(2, 0)
    board.page.keyboard.press("x")
    board.click(2, 0)
    assert board.settle().points()[-1] == approx([2, 0, 1], abs=0.02)
    assert board.panel("Accuracy")[0] == "100%"
    sprayed = len(board.points()) - 1
    board.page.keyboard.press("e")
    board.drag((1, 0), (2.5, 0))
    assert len(board.settle().points()) == sprayed >= 5
    board.press("Clear")
    assert board.settle().points() == []


def test_zoom_pan_and_fit(board):
    start = board.read("plot.port.window")
    board.page.mouse.move(*board.screen(2, -1))
    board.page.mouse.wheel(0, -150)
    board.until(lambda: board.read("plot.port.window.left") > start["left"] + 0.5)
    board.drag((1, -1), (0.5, -1))
    board.page.wait_for_timeout(400)
    assert len(board.settle().points()) == 40
    board.page.keyboard.press("f")
    assert board.settle().read("plot.port.window") == approx(start)


def test_hover_and_layers(board, url):
    board.open_setup(url, LI_HANG)
    board.page.mouse.move(*board.screen(3, 3))
    expect(board.root.locator(".tip")).to_contain_text("on the marginα = 0.25")
    board.page.mouse.move(*board.screen(3.5, 1.5))
    expect(board.root.locator(".tip")).to_contain_text("≈ 0.")
    for box in board.root.get_by_role("checkbox").all():
        box.uncheck()
    assert board.settle().read("[draft.frame.scene.lines, draft.frame.scene.marks]") == [[], None]


def test_no_hard_margin_shows_hulls_and_offers_the_soft_one(board, url):
    board.open_setup(url, Setup.opening(Source(name="xor"), hard=True))
    assert board.read("draft.frame.scene.lines.map((line) => line.name)") == ["convex hull"] * 2
    board.press("Use the soft margin")
    assert shown(board.settle(), "Duality gap") <= 1e-9


def test_three_classes_and_focus(board):
    board.choose("Data", "Iris")
    expect(board.root.get_by_text("3 pairs")).to_be_visible()
    board.root.get_by_label("Focus").select_option("versicolor vs virginica")
    assert shown(board.settle(), "Objective") == approx(18.4926)


def test_touch_adds_and_pinches(fresh_browser, url):
    board = fresh_browser(has_touch=True, viewport={"width": 1024, "height": 768}).open(url)
    board.page.touchscreen.tap(*board.screen(-1.5, 1.3))
    assert len(board.settle().points()) == 41
    (x, y), scale = board.screen(0, 0), board.read("plot.port.perX")
    touch = board.page.context.new_cdp_session(board.page)
    for kind, gap in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80), ("touchEnd", 0)):
        fingers = [{"x": x + side * gap, "y": y - 150, "id": side + 1} for side in (-1, 1) if gap]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    board.until(lambda: board.read("plot.port.perX") == approx(2 * scale))
    assert len(board.settle().points()) == 41


def test_typing_a_coordinate_and_the_linked_table(board, url):
    board.open_setup(url, LI_HANG)
    page = board.page
    page.get_by_role("tab", name="Type coordinates").click()
    grid = page.get_by_test_id("stDataFrame")
    for row, text in ((0, "3.25"), (1, "4,5")):
        grid.dblclick(position={"x": 200, "y": 52 + 33 * row})
        page.locator("#portal :is(input, textarea)").fill(text)
        page.keyboard.press("Enter")
        board.until(
            lambda row=row, text=text: board.points()[row][0] == float(text.replace(",", "."))
        )
    assert board.points()[0][0] == 3.25
    page.get_by_role("tab", name="Points").click()
    expect(page.get_by_text("Tick rows")).to_be_visible()
    grid.click(position={"x": 15, "y": 85})
    board.until(lambda: board.read("draft.state.selected") == [1])


def test_shortcuts_work_straight_after_picking_a_lesson(board, url):
    board.open(f"{url}lessons")
    board.page.get_by_text("2. Functional and geometric margin").click()
    board.until(lambda: board.read("draft.state.board") == "two-margins")
    board.page.keyboard.press("p")
    expect(board.root).to_contain_class("presenting")
    board.page.keyboard.press("ArrowRight")
    board.until(lambda: board.read("draft.state.board") == "smallest-norm")
    board.page.keyboard.press("ArrowRight")
    board.until(lambda: board.read("draft.state.display.knobs.step") == 1)
    assert board.read("draft.state.board") == "smallest-norm"


def test_a_hidden_message_comes_back_for_other_data(board, url):
    board.open_setup(url, Setup.opening(Source(name="moons"), hard=True))
    board.press("Hide this message")
    expect(board.root.get_by_text("not separable")).to_be_hidden()
    board.choose("Data", "Circles")
    expect(board.root.get_by_text("not separable")).to_be_visible()
    board.press("Hide this message")
    seed = board.page.get_by_label("Seed")
    seed.fill("5")
    seed.press("Enter")
    expect(board.root.get_by_text("not separable")).to_be_visible()


def test_a_saved_picture_has_the_boards_message_unless_that_is_hidden(board, url):
    board.open_setup(url, Setup.opening(Source(name="moons"), hard=True))
    save = board.root.get_by_role("button", name="SVG")
    assert "not separable" in board.download(save).read_text()
    board.press("Hide this message")
    assert "not separable" not in board.download(save).read_text()


def test_keys_stay_with_a_dialog_that_has_lost_the_focus(board):
    board.dialog("Save and share", "Export")
    for key in ("p", "Escape"):
        board.page.evaluate("document.activeElement.blur()")
        board.page.keyboard.press(key)
        expect(board.root).not_to_contain_class("presenting")
    expect(board.page.get_by_role("dialog")).to_be_hidden()
