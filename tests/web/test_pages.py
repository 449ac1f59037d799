from dataclasses import replace

import pytest

from roundkeeper import Campaign
from roundkeeper.web.games import PAGES


@pytest.mark.parametrize("game", PAGES)
def test_a_table_that_cannot_be_drawn_leaves_a_page_that_says_so(game):
    def faulty(campaign, state, selected):
        if state.creatures:
            raise ZeroDivisionError("in a row")
        return PAGES[game].data(campaign, state, selected)

    with Campaign() as campaign:
        campaign.run(f"system {game}")
        PAGES[game].set_up_demo(campaign)
        table, fault = replace(PAGES[game], data=faulty).shown(campaign, campaign.state, "")
        assert "in a row" in fault
        assert table.order == []
        assert campaign.state.creatures
