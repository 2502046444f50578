import re
import xml.etree.ElementTree as ElementTree

from PIL import Image
from playwright.sync_api import expect

import svmviz
from tests.harness import free_port, running_app

STATE = "[draft.state.settings, draft.state.display, draft.state.classes]"
HOSTILE = ["$x$", "1. choice", "<b>", "=1+1"]


def test_a_link_restores_everything_in_a_fresh_browser(board, fresh_browser):
    board.click(-2, 1.5)
    board.press("RBF")
    board.press("Zoom in")
    board.root.get_by_label("Shading").uncheck()
    board.page.wait_for_timeout(400)
    link = board.settle().dialog("Save and share").locator("code").inner_text()
    other = fresh_browser().open(link)
    assert (other.points(), other.read(STATE)) == (board.points(), board.read(STATE))
    other.click(-1.5, 1.2)
    other.settle().page.reload()
    assert len(other.settle().points()) == 42


def test_a_damaged_link_gets_a_message_and_keeps_the_work(board, url):
    board.click(-2, 1.5)
    board.settle().open(f"{url}?s=eNqrVkrLL8pN")
    expect(board.page.get_by_text("This link is damaged")).to_be_visible()
    assert len(board.points()) == 41


def test_work_carries_across_pages_and_reloads(board):
    board.click(-2, 1.5)
    board.page.get_by_role("link", name="Model").click()
    board.page.wait_for_url("**/model")
    board.page.reload()
    board.page.get_by_role("link", name="Playground").click()
    assert len(board.settle().points()) == 41


def test_a_restart_mid_drag_loses_no_point(fresh_browser):
    port = free_port()
    with running_app(port=port) as (url, _):
        board = fresh_browser().open(url)
        board.click(-2, 1.5)
        board.settle().drag((-2, 1.5), (-1, 1.5), release=False)
    board.page.mouse.move(*board.screen(-1, 1))
    board.page.mouse.up()
    board.click(-2.5, 0.8)
    drawn, session = board.points(), board.read("draft.state.session")
    with running_app(port=port):
        board.until(lambda: board.read("draft.state.session") != session)
        assert board.settle().points() == drawn and len(drawn) == 42
        before = board.panel("Objective")
        board.page.wait_for_timeout(2100)
        board.drag(drawn[-1][:2], (1, 0), release=False)
        board.until(lambda: board.panel("Objective")[0] != before[0])


def test_without_the_socket_the_board_updates_on_release(fresh_browser, url):
    board = fresh_browser()
    board.page.route_web_socket(re.compile("board/live"), lambda socket: socket.close())
    before = board.open(url).panel("Objective")
    board.drag(board.free_support_vector(), (0, 1))
    assert board.settle().panel("Objective") != before


def test_scenes_travel_in_a_file_and_step_in_presenter_mode(board, fresh_browser, url):
    for name, kernel in (("first", "Polynomial"), ("<b>second", "RBF")):
        board.press(kernel)
        dialog = board.settle().dialog("Save and share", "Scenes")
        dialog.get_by_label("Name").fill(name)
        dialog.get_by_role("button", name="Save as a scene").click()
        expect(dialog.get_by_role("button", name=name[-5:])).to_be_visible()
        file = board.download(dialog.get_by_role("button", name="Download the workspace"))
        dialog.get_by_role("button", name="Close").click()
        expect(dialog).to_be_hidden()

    hall = fresh_browser().open(url)
    hall.dialog("Save and share", "Scenes").locator("input[type=file]").set_input_files(file)
    hall.until(lambda: hall.read("draft.state.settings.kernel") == "poly")
    hall.press("Present")
    assert hall.root.bounding_box() == {"x": 0, "y": 0, "width": 1366, "height": 768}
    hall.page.keyboard.press("PageDown")
    expect(hall.root.locator(".caption")).to_have_text("2/2 <b>second")
    assert hall.read("draft.state.settings.kernel") == "rbf"


def test_a_pasted_table_loads_exports_and_undoes(board, tmp_path):
    rows = [f"{i % 7}.5,{i % 4 * 3 + i % 3},{HOSTILE[i % 4]}" for i in range(24)]
    dialog = board.dialog("Load your data")
    dialog.get_by_label("Or paste a table").fill("\n".join(["<i>a</i>,$b$,kind", *rows]))
    dialog.get_by_role("button", name="Read the pasted table").click()
    dialog.get_by_role("button", name="Load 24 rows in 4 classes").click()
    board.until(lambda: board.read("draft.state.classes") == HOSTILE)

    picture = Image.open(board.download(board.root.get_by_role("button", name="PNG")))
    assert picture.width == 2560 and len(picture.getcolors(2**24)) > 100
    drawing = ElementTree.parse(board.download(board.root.get_by_role("button", name="SVG")))
    assert {*HOSTILE, "<i>a</i>"} <= {node.text for node in drawing.iter()}
    dialog = board.dialog("Save and share", "Export")
    table = board.download(dialog.get_by_role("button", name="(CSV)"))
    assert list(svmviz.load(table).classes) == HOSTILE
    figure = tmp_path / "figure.html"
    figure.write_bytes(board.download(dialog.get_by_role("button", name="(HTML)")).read_bytes())
    offline = board.page.context.new_page()
    offline.route("http*://**", lambda route: route.abort())
    offline.goto(figure.as_uri())
    expect(offline.locator(".xtitle")).to_have_text("<i>a</i>")
    assert set(HOSTILE) <= set(offline.locator(".legendtext").all_text_contents())

    dialog.get_by_role("button", name="Close").click()
    board.press("Undo")
    assert len(board.settle().points()) == 40


def test_a_bad_file_names_its_row_and_changes_nothing(board):
    content = b"a,b,class\n" + b"1,2,x\n3,4,y\n" * 10 + b"5,1e999,x\n"
    dialog = board.dialog("Load your data")
    file = {"name": "bad.csv", "mimeType": "text/csv", "buffer": content}
    dialog.locator("input[type=file]").set_input_files(file)
    expect(dialog.get_by_text("Row 22")).to_be_visible()
    assert len(board.points()) == 40
