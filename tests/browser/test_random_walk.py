import os
import random

import pytest

PAGES = ["Playground", "Feature pairs", "Model", "Tuning", "Lessons", "Solver"]
CONTROLS = (
    ":is([data-testid=stMain], [data-testid=stSidebarUserContent]) "
    ":is(button, [role=tab], [role=combobox], label:has(input), summary, input[type=range]), "
    ".board :is(button, label, input[type=range], .surface)"
)
STEPS = int(os.environ.get("WALK_STEPS", 12))


def wander(board, chance):
    page = board.page
    layer = page.locator("[role=option], [role=dialog] :is(button, [role=tab])").filter(
        visible=True
    )
    targets = layer if layer.count() else page.locator(CONTROLS).filter(visible=True)
    boxes = targets.evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")
    boxes = [box for box in boxes if 55 < box["y"] < 750]
    if boxes:
        box = chance.choice(boxes)
        x, y = (box[at] + chance.random() * box[by] for at, by in (("x", "width"), ("y", "height")))
        page.mouse.click(x, min(y, 760))
    page.wait_for_timeout(chance.choice([30, 150, 400]))


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", 2))))
def test_clicking_anywhere_raises_nothing(board, seed):
    chance, page = random.Random(seed), board.page
    for name in chance.sample(PAGES, len(PAGES)):
        link = page.get_by_role("link", name=name, exact=True)
        board.until(lambda link=link: page.keyboard.press("Escape") or _reachable(link))
        link.click()
        page.wait_for_timeout(800)
        for _ in range(STEPS):
            wander(board, chance)
            assert page.get_by_test_id("stException").all_inner_texts() == []


def _reachable(link):
    return link.is_visible() and not link.page.get_by_role("dialog").count()
