"""Read-only figures, as docs/stats.md defines them.

Nothing is cached: each page works from the games as they are, so no correction can leave a figure
behind.
"""
