"""One package for each kind of game, with its forms, pad, texts and figures."""
