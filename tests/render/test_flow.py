from lmexplain import document as d
from lmexplain.render.flow import is_short, with_ties
from tests.render.sample import ROWS, STEP, WIDE


def test_a_lead_in_stays_with_what_it_introduces():
    title, prose = d.Paragraph((d.Styled("strong", ("Title",)),)), d.Paragraph(("So:",))
    blocks = (title, prose, prose, STEP.blocks[0], title)
    assert [tied for _, tied in with_ties(blocks)] == [True, False, True, False, False]


def test_only_what_is_short_is_kept_on_one_page():
    assert is_short(STEP.blocks, 40)
    assert is_short((ROWS,), 40)
    assert [is_short(stage.blocks, 40) for stage in WIDE.blocks[:2]] == [False, False]
    assert not is_short((WIDE.blocks[4],), 40)
