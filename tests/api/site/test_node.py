import pytest

NODE = "query ($id: ID!) { node(id: $id) { id } }"


@pytest.mark.lengthy
async def test_on_a_private_site_only_members_find_a_player_by_node(site, http):
    member = await site.member(http)
    guest = await member.through(site.private).sign_in()

    assert await member.data(NODE, id=member.id) == {"node": {"id": member.id}}
    assert await guest.data(NODE, id=member.id) == {"node": None}
