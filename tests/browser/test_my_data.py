import json

import pytest

from tests.support.mayage_match import upload
from tests.support.servers import Server


@pytest.mark.lengthy
async def test_the_profile_downloads_data_that_is_too_large_for_one_answer(visit, ann, shared_urls):
    await upload(ann, "question,answer\n" + "".join(f"{n} + 0?,{n}\n" for n in range(999)))
    with Server(**shared_urls, TABLEE_MAX_ANSWER_BYTES=50_000) as server:
        ann = ann.through(server)
        assert "errors" in await ann.request("{ myData { name } }")
        child = await visit(f"{server.address}me")
        await child.signs_in_as(ann)

        async with child.page.expect_download() as download:
            await child.press("Download my data")

        saved = await download.value
        assert saved.suggested_filename == "tablee-my-data.json"
        assert len(json.loads((await saved.path()).read_text())["packs"][0]["cards"]) == 999
        await child.sees("Download my data")
        await child.page.close()
