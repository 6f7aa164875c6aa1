import asyncio

import pytest
from aiohttp.test_utils import TestClient, TestServer

from pondlight.exhibit.pages.visitor_page import VisitorPage


@pytest.mark.parametrize(
    ("phone", "chosen", "shown"),
    [
        ("fr-FR,fr", "", "fr"),
        ("it, de;q=0.8", "", "de"),
        ("ja", "", "en"),
        ("fr", "es", "es"),
    ],
)
def test_it_starts_in_the_language_of_the_visitors_phone(tmp_path, phone, chosen, shown):
    async def page():
        headers = {"Accept-Language": phone, "Cookie": f"pondlight-language={chosen}"}
        async with TestClient(TestServer(VisitorPage(tmp_path).make_app("127.0.0.1"))) as client:
            return await (await client.get("/", headers=headers)).text()

    assert f'<html lang="{shown}">' in asyncio.run(page())
