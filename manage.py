#!/usr/bin/env python
from scorekeeper.cli import manage

if __name__ == "__main__":
    manage()
