from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_import_choices"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="seat",
            name="one_seat_a_player",
        ),
        migrations.AddField(
            model_name="table",
            name="replaced_by",
            field=models.CharField(
                blank=True,
                help_text="Knows the browser that replaced the keep-score link.",
                max_length=64,
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("seated", True)),
                fields=("game", "player"),
                name="one_seat_a_player",
            ),
        ),
    ]
