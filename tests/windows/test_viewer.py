import asyncio

from arena.views.viewer.app import Viewer
from tests.views.matches import index_of, short_xonix


def test_the_viewer_steps_through_a_game():
    app = Viewer(index_of(short_xonix()))

    async def screen_after(pilot, key):
        await pilot.press(key)
        await pilot.pause()
        return [app.canvas.render_line(y).text for y in range(app.size.height)]

    async def run():
        async with app.run_test(size=(80, 24)) as pilot:
            start = await screen_after(pilot, "home")
            assert await screen_after(pilot, "right") != start
            assert await screen_after(pilot, "left") == start
            await pilot.press("q")

    asyncio.run(run())
    assert app.return_code == 0
