"""The built site in Chromium. scripts/test-web runs this."""

import gzip
import json
import shutil
import subprocess
import threading
import time
import unittest

import serve
from playwright.sync_api import sync_playwright


class Site(unittest.TestCase):
    def setUp(self):
        server = self.enterContext(serve.server(0))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.shutdown)
        self.address = f"http://127.0.0.1:{server.server_port}/"
        chromium = self.enterContext(sync_playwright()).chromium
        browser = chromium.launch(executable_path=shutil.which("chromium"))
        self.page = browser.new_page(
            viewport={"width": 640, "height": 360}, has_touch=True
        )
        self.errors, self.results = [], []
        self.page.on("pageerror", self.errors.append)
        self.page.on("console", self.hear)

    def tearDown(self):
        self.assertEqual(self.errors, [])

    def hear(self, message):
        if message.type == "error":
            self.errors.append(message.text)
        elif message.text.startswith('{"game"'):
            self.results.append(json.loads(message.text))

    def open(self, link=""):
        self.page.goto(self.address + link)
        self.page.wait_for_selector("#loading", state="detached", timeout=120_000)
        self.page.wait_for_selector("canvas")
        self.page.wait_for_timeout(3000)

    def until(self, found, act=lambda: None):
        deadline = time.monotonic() + 180
        while not (result := found()):
            self.assertEqual(self.errors, [])
            self.assertLess(time.monotonic(), deadline)
            act()
            self.page.wait_for_timeout(1000)
        return result

    def saved_seat(self, game):
        """The first seat of the autosave, or nothing."""
        text = self.page.evaluate(
            "key => localStorage[key]", f"arcade-data/saves/{game}-.save"
        )
        lines = text and gzip.decompress(text.encode("latin-1")).splitlines()
        return lines and json.loads(lines[2])["members"][0]

    def piece_is_left(self):
        seat = self.saved_seat("tetris")
        hand = seat["tetris.hand"] if seat else {}
        return "falling" in hand and hand["falling"]["placement"]["location"]["x"] < 2

    def test_keys_lead_from_the_menu_into_each_game_and_the_match_is_kept(self):
        games = [
            (
                "ArrowUp",
                lambda: (seat := self.saved_seat("pong")) and seat["position"][1] > 100,
            ),
            (
                "ArrowLeft",
                lambda: (
                    (seat := self.saved_seat("arkanoid")) and seat["position"][0] < -100
                ),
            ),
            ("ArrowLeft", self.piece_is_left),
        ]
        for index, (key, has_moved) in enumerate(games):
            # The menu opens on the last game, which only storage can tell it.
            self.open()
            for press in ["ArrowRight"] * bool(index) + ["Enter", "Enter"]:
                self.page.keyboard.press(press)
            self.until(
                has_moved,
                lambda key=key: (
                    self.page.keyboard.up(key),
                    self.page.keyboard.down(key),
                ),
            )
            self.page.keyboard.up(key)

    def test_a_finger_moves_the_paddle_and_the_piece(self):
        self.open("?game=pong")
        self.until(
            lambda: (seat := self.saved_seat("pong")) and seat["position"][1] > 100,
            lambda: self.page.touchscreen.tap(100, 80),
        )
        self.open("?game=tetris")
        self.until(self.piece_is_left, lambda: self.page.touchscreen.tap(*LEFT_BUTTON))

    def test_a_seed_gives_the_same_result_as_on_the_desktop(self):
        for game, goal in [("pong", 1), ("arkanoid", 1), ("tetris", 10)]:
            self.open(f"?game={game}&seat=master&seat=skilled&seed=7&goal={goal}")
            for _ in range(5):
                self.page.keyboard.press("Equal", delay=300)
            flags = f"match {game} --seat master --seat skilled --seed 7 --goal {goal} --json"
            desktop = subprocess.check_output([shutil.which("arcade"), *flags.split()])
            self.assertEqual(
                self.until(lambda: self.results).pop(), json.loads(desktop)
            )


LEFT_BUTTON = (77, 340)

if __name__ == "__main__":
    unittest.main()
