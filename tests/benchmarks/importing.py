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


def start_import(data, file):
    command = [COMMAND, "import", file, "--table", file.stem]
    return subprocess.Popen(command, env=environment(data), stdout=subprocess.DEVNULL)


def run():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "data") as server:
        for games in SIZES:
            write_file(file := Path(folder) / f"{games}.csv", games)
            started = time.perf_counter()
            _, status, usage = os.wait4(start_import(server.data, file).pid, 0)
            assert status == 0
            seconds, megabytes = time.perf_counter() - started, usage.ru_maxrss / 1024
            print(f"Import of {games:,} games: {seconds:.1f} s, {megabytes:.0f} MB at most")
        write_file(file := Path(folder) / "meanwhile.csv", 1000)
        keeper, taps = Keeper(server, server.link), []
        importer = start_import(server.data, file)
        while importer.poll() is None:
            game, times = keeper.play_wizard()
            assert keeper.totals(game) == sorted(wizard_totals(wizard_rounds(4, 15)))
            taps += times
        assert importer.returncode == 0
    print(f"During an import of 1,000: {len(taps)} taps, none lost, the slowest {max(taps):.0f} ms")
