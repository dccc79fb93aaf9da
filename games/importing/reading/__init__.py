"""Which tabs, rows and columns of a grid are used, and as what. All guessing of layout is here."""
