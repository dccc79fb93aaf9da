"""Writes to a table itself."""

from games.models import Role, Table, new_secret


def home_table(name: str) -> Table:
    """The table that the terminal's link leads to, made on the first start."""
    return Table.objects.get_or_create(is_home=True, defaults={"name": name})[0]


def rename(table: Table, name: str) -> None:
    table.name = name
    table.save(update_fields=["name"])


def replace_link(table: Table, role: Role) -> None:
    """Every browser that came in by the old link is signed out."""
    field = f"{role}_secret"
    setattr(table, field, new_secret())
    table.save(update_fields=[field])
