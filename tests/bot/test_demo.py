import pytest

from tests import browser


@pytest.mark.skipif(not browser.CHROMIUM, reason="needs Chromium on PATH")
def test_an_evening_in_the_browser_carries_on_after_a_restart(tmp_path):
    with browser.demo(tmp_path) as (table, dms):
        table.view_as("Ann")
        table.run("roll", dice="1d1+7000", secret=True)
        dms.wait_for("7001")
        assert "7001" not in table.text

    with browser.demo(tmp_path) as (table, dms):
        assert "7001" in dms.newest
        dms.press("Reveal")
        table.view_as("Bob")
        table.wait_for("7001")
        assert "Tern's Luck" in table.run("campaign show")
