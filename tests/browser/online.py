"""What friends do at a table that they share by link."""

from tests.browser.playing import HERE, LINK, plaque, position

ADA = {**HERE, "name": "Ada"}
DUEL = position("triple-junction", seats=[ADA, LINK])


def notice(page):
    return page.locator(".notices[role=status]")


def confirm(page, act):
    page.get_by_role("dialog", name=f"{act}?").get_by_role("button", name=act).click()


def open_seat(page, seat):
    plaque(page, seat).get_by_role("button").click()


def your_games(page):
    return page.get_by_role("region", name="Your games").get_by_role("listitem")
