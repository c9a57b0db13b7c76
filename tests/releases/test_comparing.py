import pytest

from tests.releases.comparing import Required, losses

OLD = {"rows": [{"id": 1, "rank": None}, {"id": 2, "rank": 1}], "formats": {"csv"}}


def test_new_keys_and_members_are_no_loss():
    rows = [row | {"avatar": 0} for row in OLD["rows"]]

    assert losses(OLD, {"rows": rows, "formats": {"csv", "ods"}, "more": []}) == []


@pytest.mark.parametrize(
    ("change", "loss"),
    [
        ({"rows": [{"id": 1}, OLD["rows"][1]]}, "/rows/0/rank is gone"),
        ({"rows": [OLD["rows"][0], {"id": 2, "rank": True}]}, "/rows/1/rank was 1, and is True"),
        ({"rows": OLD["rows"][:1]}, "/rows had 2 items, and has 1"),
        ({"rows": OLD["rows"] * 2}, "/rows had 2 items, and has 4"),
        ({"rows": OLD["rows"][::-1]}, "/rows/0/id was 1, and is 2"),
        ({"formats": {"ods"}}, "/formats has lost 'csv'"),
        ({"formats": None}, "/formats was {'csv'}, and is None"),
    ],
)
def test_anything_else_is_a_loss_named_by_its_path(change, loss):
    assert loss in losses(OLD, OLD | change)


def test_less_may_be_required_but_no_more():
    assert losses(Required({"--out"}), Required()) == []
    assert losses(Required(), Required({"--out"}), "export") == ["export has gained '--out'"]
