"""The built site in Chromium. scripts/test-web runs this."""

import datetime
import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from functools import partial
from pathlib import Path

import serve
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "tests" / "fixtures" / "v1"
# A phone on its side, and where things are on it.
SCREEN = {"width": 844, "height": 390}
PLACES = {
    "Right": (128, 363),
    "Hard drop": (299, 363),
    "Turn left": (385, 363),
    "Pause": (383, 363),
    "Daily": (240, 305),
    "Tournaments": (236, 338),
    "Replays": (434, 338),
    "Settings": (691, 338),
    "Players": (778, 338),
    "Start": (64, 118),
    "Skip to the result": (630, 88),
    "Someone new": (640, 80),
    "Levels": (383, 305),
    "Draw a level": (575, 28),
    "Paste a code": (695, 28),
    "More": (498, 363),
    "Save": (400, 82),
}
# Someone whose matches do not wait for a first key.
REGULAR = {"version": 3, "people": {"": {"introduced": ["pong", "arkanoid", "tetris"]}}}


class Site(unittest.TestCase):
    def setUp(self):
        server = self.enterContext(serve.server(0))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.shutdown)
        self.address = f"http://127.0.0.1:{server.server_port}/"
        chromium = self.enterContext(sync_playwright()).chromium
        browser = chromium.launch(executable_path=shutil.which("chromium"))
        self.page = browser.new_page(viewport=SCREEN, has_touch=True)
        self.page.set_default_timeout(180_000)
        self.devtools = self.page.context.new_cdp_session(self.page)
        self.errors, self.results, self.fingers = [], [], {}
        self.page.on("pageerror", self.errors.append)
        self.page.on("console", self.hear)

    def tearDown(self):
        self.assertEqual(self.errors, [])

    def hear(self, message):
        if message.type == "error":
            self.errors.append(message.text)
        elif message.text.startswith('{"game"'):
            self.results.append(json.loads(message.text))

    def store_players(self, players):
        """For the next page, unless some are stored already."""
        self.page.add_init_script(
            f"localStorage['arcade-data/players.json'] ??= '{json.dumps(players)}'"
        )

    def open(self, link="", is_new=False):
        if not is_new:
            self.store_players(REGULAR)
        self.page.goto(self.address + link)
        self.page.wait_for_selector("#loading", state="detached")
        self.page.wait_for_selector("canvas")
        self.frames(10)

    def frames(self, count=6):
        """Waits by frames, so that a slow machine only takes longer."""
        self.page.evaluate(
            "async count => { while (count--) await new Promise(requestAnimationFrame) }",
            count,
        )

    def until(self, found, act=lambda: None):
        deadline = time.monotonic() + 480
        while not (result := found()):
            self.assertEqual(self.errors, [])
            self.assertLess(time.monotonic(), deadline)
            act()
            self.frames()
        return result

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.frames()

    def finger(self, number, place):
        """Puts a finger down or moves it, or with no place lifts it."""
        kind = "touchMove" if number in self.fingers else "touchStart"
        if place:
            self.fingers[number] = PLACES.get(place, place)
            changed = self.fingers
        else:
            kind, changed = "touchEnd", {number: self.fingers.pop(number)}
        points = [{"id": id, "x": x, "y": y} for id, (x, y) in changed.items()]
        self.devtools.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points}
        )

    def tap(self, place):
        self.finger(9, place)
        self.finger(9, None)
        self.frames()

    def drag(self, start, end):
        middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        for place in [start, middle, end, None]:
            self.finger(8, place)
            self.frames(3)

    def stored(self, name):
        return self.page.evaluate("key => localStorage[key]", f"arcade-data/{name}")

    def names(self, folder):
        keys = self.page.evaluate("Object.keys(localStorage)")
        return sorted(key.split("/")[-1] for key in keys if f"/{folder}/" in key)

    def document(self, name):
        return json.loads((self.stored(name) or "{}").encode("latin-1"))

    def saved(self, game):
        """The lines of the saved match, or nothing."""
        text = self.stored(f"saves/{game}-.save")
        lines = text and gzip.decompress(text.encode("latin-1")).splitlines()
        return lines and [json.loads(line) for line in lines]

    def hide_for_a_moment(self):
        self.page.evaluate("""() => {
            Object.defineProperty(document, "hidden", { value: true, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
            delete document.hidden;
        }""")

    def members(self, game):
        """The match as of now. Hiding the tab saves it, and pauses it."""
        self.hide_for_a_moment()
        return self.saved(game)[2]["members"]

    def wait_for_tick(self, game, tick):
        self.until(lambda: (save := self.saved(game)) and save[0]["ticks"] > tick)

    def test_keys_lead_from_the_menu_into_each_game_and_the_match_is_kept(self):
        games = [
            ("pong", "ArrowUp", lambda seat: seat["position"][1] > 100),
            ("arkanoid", "ArrowLeft", lambda seat: seat["position"][0] < -100),
            ("tetris", "ArrowLeft", lambda seat: (column(seat) or 0) < 2),
        ]
        for index, (game, key, has_moved) in enumerate(games):
            # The menu opens on the last game, which only storage can tell it.
            self.open(is_new=True)
            self.press(*["ArrowRight"] * bool(index), "Enter", "Enter")
            # A first match waits for a key.
            self.until(partial(self.saved, game), partial(self.press, "q"))
            self.page.keyboard.down(key)
            self.wait_for_tick(game, self.saved(game)[0]["ticks"] + 120)
            self.page.keyboard.up(key)
            self.assertTrue(has_moved(self.saved(game)[2]["members"][0]), game)

    def test_a_seed_gives_the_same_result_as_on_the_desktop(self):
        for game, goal in [("pong", 1), ("arkanoid", 1), ("tetris", 10)]:
            self.open(f"?game={game}&seat=master&seat=skilled&seed=7&goal={goal}")
            self.press(*["Equal"] * 5)
            flags = f"match {game} --seat master --seat skilled --seed 7 --goal {goal} --json"
            desktop = subprocess.check_output([shutil.which("arcade"), *flags.split()])
            # Only the lab has a use for the fingerprints of the rules and the bots.
            expected = json.loads(desktop)
            del expected["rules"]
            for seat in expected["seats"]:
                del seat["profile"]
            self.assertEqual(self.until(lambda: self.results).pop(), expected)

    def test_a_reload_keeps_the_links_match_and_its_replay_and_goes_on(self):
        link = "?game=tetris&seat=human&mode=sprint&seed=7"
        self.open(link)
        self.wait_for_tick("tetris", 0)
        autosaved = self.saved("tetris")[0]
        self.frames()
        self.open(link)
        left = self.saved("tetris")[0]
        self.assertGreater(left["ticks"], autosaved["ticks"])
        self.assertEqual(len(self.names("replays")), 1)
        self.wait_for_tick("tetris", left["ticks"])
        self.assertEqual(self.saved("tetris")[0]["notes"], autosaved["notes"])
        self.open("?game=tetris&seat=human&mode=sprint&seed=8")
        self.until(lambda: len(self.names("saves")) == 2)

    def test_a_daily_link_starts_that_days_match_at_a_touch(self):
        self.open("?game=pong&daily=2026-03-04", is_new=True)
        self.until(lambda: self.saved("pong"), lambda: self.tap((20, 20)))
        self.assertEqual(self.saved("pong")[0]["notes"]["daily"][0], 20516)

    def test_a_daily_result_is_copied_with_a_link_to_this_site(self):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        today = datetime.datetime.now().astimezone().date()
        days = [str(today + datetime.timedelta(ahead)) for ahead in (0, 1)]
        best = {"result": 5, "par": 7, "in_time": True}
        me = {"standings": {"pong": {"dailies": dict.fromkeys(days, best)}}}
        self.store_players({"version": 3, "people": {"": me}})
        self.open()
        self.tap("Daily")
        self.press("ArrowUp", "ArrowUp", "Enter")
        copied = self.until(
            lambda: self.page.evaluate("navigator.clipboard.readText()")
        )
        links = [f"{self.address}?game=pong&daily={day}" for day in days]
        self.assertIn(copied.split()[-1], links)

    def test_a_levels_link_plays_it_and_is_pasted_into_the_library(self):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        code = (FIXTURES / "level-code.txt").read_text().strip()
        link = f"?game=arkanoid&mode=campaign&levels={code}"
        self.open()
        self.page.evaluate("text => navigator.clipboard.writeText(text)", link)
        self.tap("Levels")
        self.tap("Paste a code")
        self.until(lambda: self.names("levels") == ["Safecracker-1.txt"])
        self.open(link)
        self.until(lambda: self.saved("arkanoid"))
        self.assertIn("Safecracker", json.dumps(self.saved("arkanoid")[1]))

    def test_a_finger_paints_a_level_and_saves_it(self):
        self.open()
        self.tap("Levels")
        self.tap("Draw a level")
        self.drag((150, 43), (500, 43))
        self.tap("More")
        self.tap("Save")
        self.assertIn("#" * 9, self.stored("levels/my-levels-1.txt"))

    def test_a_tournament_is_played_by_touch_and_keeps_its_results(self):
        self.open()
        self.tap("Tournaments")
        self.tap("Start")
        self.tap("Skip to the result")
        self.until(lambda: self.names("tournaments"))
        self.open()
        (begun,) = self.document("tournaments.json")["begun"].values()
        self.assertTrue(begun["tournament"]["results"])

    def test_a_match_is_reviewed_between_frames(self):
        self.open("?game=tetris&seat=human&mode=marathon&seed=7")
        self.until(lambda: self.results, partial(self.press, "Space"))
        self.open()
        self.tap("Replays")
        self.press("Enter", "r")
        self.until(lambda: self.reviewed("tetris"))
        self.assertLess(self.reviewed("tetris")[0]["accuracy"], 70)

    def reviewed(self, game):
        standings = self.document("players.json")["people"][""].get("standings", {})
        learning = standings.get(game, {}).get("learning", {})
        return list(learning.get("reviewed", {}).values())

    def test_two_fingers_at_once_steer_a_paddle_each(self):
        self.open("?game=pong&seat=human&seat=human")
        self.finger(1, (250, 70))
        self.finger(2, (600, 270))
        self.wait_for_tick("pong", 240)
        left, right = (seat["position"][1] for seat in self.members("pong")[:2])
        self.assertTrue(left > 100 and right < -100, (left, right))

    def test_each_finger_on_tetriss_buttons_is_its_own_press(self):
        self.open("?game=tetris&seat=human&mode=endless&seed=7")
        self.finger(1, (100, 100))
        self.wait_for_tick("tetris", 360)
        self.tap("Right")
        self.finger(2, "Hard drop")
        for _ in range(2):
            self.frames()
            self.tap("Turn left")
        self.frames(20)
        # One piece has dropped, and the next has not slid.
        self.assertIn(column(self.members("tetris")[0]), range(3, 6))
        stats = self.saved("tetris")[0]["report"]["seats"][0]["stats"]
        self.assertEqual(stats["pieces"], 1)

    def test_a_drag_places_the_paddle_and_only_a_tap_on_the_field_launches(self):
        self.open("?game=arkanoid&seat=human&mode=campaign")
        self.drag((422, 250), (340, 250))
        self.frames()
        self.tap("Pause")
        members = self.until(lambda: self.saved("arkanoid"))[2]["members"]
        paddle, ball = members[0], next(it for it in members if "ball" in it)
        self.assertLess(paddle["position"][0], -100)
        self.assertLess(ball["position"][1] - paddle["position"][1], 30)

    def test_a_list_scrolls_a_slider_slides_and_a_name_is_typed_on_the_phones_keyboard(
        self,
    ):
        self.open()
        self.tap("Settings")
        self.drag((640, 113), (400, 113))
        self.assertEqual(self.document("settings.json")["comfort"]["volume"], 0)
        self.drag((300, 254), (300, 54))
        self.assertFalse(self.document("settings.json")["comfort"]["muted"])
        self.tap((300, 148))
        self.assertNotEqual(
            self.document("settings.json")["comfort"]["palette"], "usual"
        )

        self.press("Escape")
        self.tap("Players")
        self.tap("Someone new")
        self.page.tap("#typing")
        self.page.keyboard.insert_text("Зоя 7")
        self.frames()
        self.press("Enter")
        self.assertEqual(self.document("settings.json")["player"], "Зоя 7")
        self.assertTrue(self.page.is_hidden("#typing"))

    def test_old_replays_make_room_in_a_full_storage(self):
        self.open("?game=pong")
        for _ in range(4):
            self.press("r")
        oldest = self.names("replays")[0]
        self.page.evaluate("""() => {
            for (let size = 1 << 22, count = 0; size >= 1; ) {
                try { localStorage["filler" + count++] = "x".repeat(size) } catch { size >>= 1 }
            }
        }""")
        newest = self.names("replays")[-1]
        self.press("r")
        self.assertNotIn(oldest, self.names("replays"))
        self.assertGreater(self.names("replays")[-1], newest)

    def test_a_replay_is_imported_exported_and_deleted(self):
        self.open()
        self.tap("Replays")
        wall = FIXTURES / "replays" / "pong-wall.replay"
        # Where the key is too long ago for the browser's own dialog, the page shows a field.
        self.page.on("filechooser", lambda chooser: None)
        self.press("ArrowDown", "Enter")
        self.page.set_input_files("#rfd-input", wall)
        self.until(lambda: self.names("replays") == [wall.name])
        self.frames()
        self.press("Escape", "ArrowUp", "ArrowRight", "ArrowDown", "Enter")
        with self.page.expect_download() as download:
            self.page.click("#rfd-output")
        exported = gzip.decompress(download.value.path().read_bytes()).splitlines()
        self.assertEqual(
            exported[3], gzip.decompress(wall.read_bytes()).splitlines()[3]
        )
        self.frames()
        self.press("ArrowDown", "Enter", "Enter")
        self.assertEqual(self.names("replays"), [])

    def test_the_page_names_a_links_mistake_and_leaves_the_browser_its_shortcuts(self):
        self.open("?game=pong&seats=master&sed=7")
        self.assertIn("seats=master", self.page.inner_text("#message"))
        self.page.click("#message button")
        self.page.evaluate("""() => {
            window.swallowed = {};
            addEventListener("keydown", (event) => { swallowed[event.key] = event.defaultPrevented });
        }""")
        self.press("F5", "Control+r", "Tab")
        swallowed = self.page.evaluate("swallowed")
        self.assertEqual(
            [swallowed[key] for key in ["F5", "r", "Tab"]], [False, False, True]
        )

    def test_f2_copies_the_position(self):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.open("?game=tetris")
        self.press("F2")
        copied = self.until(
            lambda: self.page.evaluate("navigator.clipboard.readText()")
        )
        self.assertTrue(copied.startswith("v115@"), copied)

    def test_leaving_full_screen_pauses_and_the_setting_follows(self):
        self.open("?game=pong")
        self.press("F11")
        self.page.wait_for_function("document.fullscreenElement")
        self.frames()
        self.page.evaluate("document.exitFullscreen()")
        self.until(lambda: not self.document("settings.json")["full_screen"])
        self.frames()
        paused = self.saved("pong")[0]["ticks"]
        self.frames(20)
        self.members("pong")
        self.assertEqual(self.saved("pong")[0]["ticks"], paused)

    def start(self, *command):
        """A program that runs until the test ends, and its first line."""
        folder = self.enterContext(tempfile.TemporaryDirectory())
        environment = os.environ | {"ARCADE_DATA_DIR": folder}
        program = self.enterContext(
            subprocess.Popen(
                command, stdout=subprocess.PIPE, text=True, env=environment
            )
        )
        self.addCleanup(program.kill)
        return program, program.stdout.readline().strip()

    def test_a_link_plays_the_program_through_the_server_and_survives_a_reload(self):
        _, self.address = self.start(
            "arcade", "serve", "--port=0", f"--site={serve.SITE}"
        )
        port = self.address.strip("/").split(":")[-1]
        _, far = self.start(sys.executable, ROOT / "scripts" / "delay.py", port)
        flags = "pong --goal 3 --seat expert --seat remote --no-window --json"
        host, link = self.start("arcade", "host", *flags.split(), "--server", far)

        def has_played():
            self.hide_for_a_moment()
            return self.names("replays")

        self.open(link.removeprefix(far))
        self.until(lambda: self.page.evaluate("sessionStorage['arcade/room']"))
        self.frames()
        self.press("Enter")
        self.until(has_played)
        self.assertEqual(self.results, [])
        self.open(link.removeprefix(far))
        self.until(lambda: self.results, lambda: self.press("ArrowUp"))
        self.assertEqual(self.results, [json.loads(host.stdout.readline())])
        self.assertEqual(self.results[0]["end"], "finished")

    def test_without_graphics_the_page_says_what_to_do_and_the_match_is_saved(self):
        self.open("?game=pong")
        self.page.evaluate("""document.querySelector("canvas").getContext("webgl2")
            .getExtension("WEBGL_lose_context").loseContext()""")
        self.page.wait_for_selector("#message:has-text('reload')")
        self.assertEqual(len(self.names("replays")), 1)
        self.assertTrue(self.saved("pong"))

        self.page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
        self.page.goto(self.address)
        self.page.wait_for_selector("#message:has-text('WebGL 2')")
        # The renderer complains of its lost context.
        self.errors.clear()


def column(seat):
    falling = seat["tetris.hand"].get("falling")
    return falling and falling["placement"]["location"]["x"]


if __name__ == "__main__":
    unittest.main()
