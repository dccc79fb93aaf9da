"""Finds Chromium. Run as a program, it installs one if there is none, and fails if it cannot."""

import os
import shutil
import subprocess
import sys

from playwright.sync_api import Error, sync_playwright

# Browsers trust localhost as they do HTTPS. Phones at home get neither, so neither do the tests.
HOST = "scores.test"
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def on_path():
    return shutil.which("chromium") or shutil.which("chromium-browser")


def launch(playwright):
    return playwright.chromium.launch(executable_path=on_path(), args=FLAGS)


def starts():
    with sync_playwright() as playwright:
        try:
            launch(playwright).close()
        except Error:
            return False
    return True


def install_from_system():
    if not shutil.which("apt-get"):
        return
    as_root = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if as_root and not shutil.which("sudo"):
        return
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.run([*apt, "update"], check=False)
    subprocess.run([*apt, "install", "-y", "--no-install-recommends", "chromium"], check=False)


def install_from_playwright():
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)


if __name__ == "__main__":
    for install in (install_from_system, install_from_playwright):
        if starts():
            sys.exit()
        install()
    if not starts():
        sys.exit("The browser tests need Chromium. Install it so that `chromium` is on PATH.")
