from itertools import cycle

from django.apps.registry import Apps
from django.db import migrations, models


def give_colours(apps: Apps, schema_editor: object) -> None:
    """Hand the twelve colours out in turn at each table, to those who still play first."""
    players = apps.get_model("games", "Player").objects
    for table in list(players.values_list("table", flat=True).distinct()):
        own = list(players.filter(table=table).order_by("retired", "id"))
        for player, colour in zip(own, cycle(range(1, 13))):
            player.colour = colour
        players.bulk_update(own, ["colour"])


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_scratch_tables_and_jobs"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="colour",
            field=models.PositiveSmallIntegerField(
                default=0, help_text="0 only in a scratch table."
            ),
        ),
        migrations.RunPython(give_colours, migrations.RunPython.noop),
    ]
