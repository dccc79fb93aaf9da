"""Importing files of growing size, with a game being scored meanwhile."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from tests.keeper import Keeper
from tests.scripts import wizard_rounds, wizard_totals
from tests.server import COMMAND, Server, environment

SIZES = (250, 1000, 4000)
TOO_MANY = 24_000
NAMES = ("Ann", "Bob", "Cy", "Dee")


def write_file(path, games):
    with path.open("w") as file:
        file.write("game,date,round,player,bid,tricks\n")
        for game in range(games):
            for number, round_ in enumerate(wizard_rounds(4, 15, seed=game), start=1):
                for row in zip(NAMES, *round_.values(), strict=True):
                    file.write(
                        f"{game},{2000 + game // 200}-01-01,{number},{','.join(map(str, row))}\n"
                    )


def write_wide_file(path, games):
    """Rounds down and players across, which packs the most entries into a megabyte."""
    rounds = [
        f"{number},{','.join(f'{b},{t}' for b, t in zip(*round_.values(), strict=True))}\n"
        for number, round_ in enumerate(wizard_rounds(4, 15), start=1)
    ]
    header = "Round" + "".join(f",{name} bid,{name} tricks" for name in NAMES)
    path.write_text(f"{header}\n" + "".join(rounds) * games)


def start_import(data, file):
    command = [COMMAND, "import", file, "--table", file.stem]
    quiet = dict.fromkeys(["stdout", "stderr"], subprocess.DEVNULL)
    return subprocess.Popen(command, env=environment(data), **quiet)


def measure(data, file, *, refused=False):
    started = time.perf_counter()
    _, status, usage = os.wait4(start_import(data, file).pid, 0)
    assert bool(status) == refused
    seconds, processor = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    return f"{seconds:.1f} s ({processor:.1f} s of CPU), {usage.ru_maxrss / 1024:.0f} MB at most"


def run():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "data") as server:
        for games in SIZES:
            write_file(file := Path(folder) / f"{games}.csv", games)
            print(f"Import of {games:,} games: {measure(server.data, file)}")
        write_wide_file(file := Path(folder) / "large.csv", TOO_MANY)
        print(f"Refusal of {TOO_MANY:,} games: {measure(server.data, file, refused=True)}")
        write_file(file := Path(folder) / "meanwhile.csv", 1000)
        keeper, taps = Keeper(server, server.link), []
        importer = start_import(server.data, file)
        while importer.poll() is None:
            game, times = keeper.play_wizard()
            assert keeper.totals(game) == sorted(wizard_totals(wizard_rounds(4, 15)))
            taps += times
        assert importer.returncode == 0
    print(f"During an import of 1,000: {len(taps)} taps, none lost, the slowest {max(taps):.0f} ms")
