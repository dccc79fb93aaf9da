import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_handovers_and_replaced_links"),
    ]

    operations = [
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.SlugField(help_text="Made by the page.", unique=True)),
                (
                    "step",
                    models.CharField(
                        choices=[
                            ("reading", "Reading"),
                            ("checking", "Checking"),
                            ("storing", "Storing"),
                            ("writing", "Writing"),
                            ("deleting", "Deleting"),
                            ("done", "Done"),
                            ("refused", "Refused"),
                        ],
                        default="reading",
                        max_length=10,
                    ),
                ),
                ("done", models.PositiveIntegerField(default=0, help_text="Games, in this step.")),
                ("total", models.PositiveIntegerField(default=0)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="table",
            name="discard_at",
            field=models.DateTimeField(
                db_index=True, help_text="Makes it a scratch table, which nobody sees.", null=True
            ),
        ),
    ]
