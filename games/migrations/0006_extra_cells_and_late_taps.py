from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_hosting"),
    ]

    operations = [
        migrations.AddField(
            model_name="change",
            name="replaced_result",
            field=models.JSONField(
                help_text="Seats and totals, if it came after the end and changed them.", null=True
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="extra",
            field=models.JSONField(help_text="The cells that have no column, by field.", null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="extra",
            field=models.JSONField(help_text="The cells that have no column, by field.", null=True),
        ),
    ]
