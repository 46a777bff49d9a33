"""Measure a process from outside, so that nothing it does can hide from us."""

import os
import signal
import sys
import time
from contextlib import suppress

import psutil


class Meter:
    """The time and the memory that a process and its children have used since `restart`."""

    def __init__(self, pid: int) -> None:
        self.pid, self.looks, self.cpu, self.bytes = pid, 0, 0.0, 0
        self.family: list[psutil.Process] = []
        with suppress(psutil.Error):
            self.family = [psutil.Process(pid)]
        self.restart()
        self.read()  # a forked process starts with its parent's memory
        self.restart()

    def restart(self) -> None:
        self.start = self.last = time.monotonic()
        self.first_cpu, self.first_bytes, self.asleep = self.cpu, self.bytes, 0.0

    def read(self) -> tuple[float, float]:
        self.looks += 1
        if self.looks % 20 == 0:  # this reads the whole table of processes
            self._find_children()
        cpu, self.bytes, running = 0.0, 0, False
        for process in self.family:
            with suppress(psutil.Error), process.oneshot():
                cpu += sum(process.cpu_times()[:4])
                self.bytes += process.memory_info().rss
                running |= process.status() != psutil.STATUS_SLEEPING
        now = time.monotonic()
        self.asleep += 0 if running or cpu > self.cpu else now - self.last
        self.cpu, self.last = cpu, now
        # Not every system says when a process sleeps, so the wall clock has the last word.
        seconds = max(cpu - self.first_cpu + self.asleep, (now - self.start) / 15)
        return seconds, (self.bytes - self.first_bytes) / 1e6

    def _find_children(self) -> None:
        with suppress(psutil.Error, IndexError):
            self.family[1:] = self.family[0].children(recursive=True)

    def kill(self) -> None:
        self._find_children()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.pid, signal.SIGKILL)
        for process in self.family:
            with suppress(psutil.Error):
                process.kill()
