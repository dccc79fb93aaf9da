"""The production server: Django on a few threads, held requests, and heavy work set aside."""
