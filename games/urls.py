from django.urls import include, path
from django.views.i18n import set_language

from games.views import app, offline, rules
from games.views.game import live, log, manage, older_pads, pad, result, roster, sheet, tv
from games.views.game import settings as game_settings
from games.views.judge import choice, hand, ranking, readings, trick
from games.views.stats import figures
from games.views.table import history, home, links, players, settings
from games.views.table import live as table_live
from games.views.transfer import exports, imports, preview, progress

table_routes = [
    path("", home.table_page, name="table"),
    path("events/", table_live.events, name="table-events"),
    path("start/", offline.start, name="start-waiting-game"),
    path("games/", history.history, name="history"),
    path("games/add/", history.add_past_game, name="add-past-game"),
    path("bin/", history.bin_page, name="bin"),
    path("stats/", figures.stats_page, name="stats"),
    path("records/", figures.records_page, name="records"),
    path("players/", players.player_list, name="players"),
    path("players/<int:pk>/", figures.player_page, name="player"),
    path("players/<int:pk>/edit/", players.edit, name="edit-player"),
    path("players/<int:pk>/colour/", players.colour, name="player-colour"),
    path("players/<int:pk>/retire/", players.retire, name="retire"),
    path("players/<int:pk>/merge/", players.merge, name="merge"),
    path("import/", imports.upload, name="import"),
    path("import/<int:pk>/", preview.preview, name="preview"),
    path("import/<int:pk>/undo/", imports.undo, name="undo-import"),
    path("export/", exports.export_page, name="export"),
    path("export/<slug:format_>/", exports.download, name="download"),
    path("settings/", settings.settings_page, name="table-settings"),
    path("delete/", settings.delete, name="delete-table"),
    path("poker/", readings.table_readings, name="poker-settings"),
    path("invite/", links.invite, name="invite"),
    path("invite/<slug:role>/replace/", links.replace, name="replace-link"),
]
game_routes = [
    path("", pad.game_page, name="game"),
    path("rounds/<int:number>/", pad.round_page, name="round"),
    path("rounds/<int:number>/judge/", hand.round_judge, name="round-judge"),
    path("aftermath/", result.aftermath_page, name="aftermath"),
    path("sheet/", sheet.sheet_page, name="sheet"),
    path("tv/", tv.tv_page, name="tv"),
    path("change/", game_settings.changes, name="changes"),
    path("log/", log.log_page, name="log"),
    path("bgstats/", exports.download_play, name="download-play"),
    path("taps/", older_pads.tap, name="tap"),
    path("poll/", live.poll, name="poll"),
    path("events/", live.events, name="game-events"),
    path("spare/", offline.spare_pad, name="spare-pad"),
    path("step/", manage.step, name="step"),
    path("seating/", game_settings.seating, name="seating"),
    path("handover/", game_settings.handover, name="handover"),
    path("adjustments/", game_settings.adjustments, name="adjustments"),
    path("starting-totals/", game_settings.starting_totals, name="starting-totals"),
    path("settings/", game_settings.settings_page, name="game-settings"),
    path("players/", roster.join_or_leave, name="join-or-leave"),
    path("rounds/", roster.rounds, name="rounds"),
    path("details/", game_settings.details, name="details"),
    path("me/", game_settings.whose_phone, name="me"),
    path("end/", manage.end, name="end"),
    path("end-at-limit/", manage.end_at_limit, name="end-at-limit"),
    path("reopen/", manage.reopen, name="reopen"),
    path("rematch/", manage.rematch, name="rematch"),
    path("bin/", manage.move_to_bin, name="move-to-bin"),
    path("restore/", manage.restore, name="restore"),
]
urlpatterns = [
    path("", home.first_page, name="first-page"),
    path("new-table/", home.new_table, name="new-table"),
    path("new-table/import/", imports.upload_to_new_table, name="import-to-new-table"),
    path("paste/", links.paste_link, name="paste-link"),
    path("join/<slug:secret>/", links.join, name="join"),
    path("tables/<slug:slug>/leave/", settings.leave, name="leave-table"),
    path("tables/<slug:slug>/", include(table_routes)),
    path("games/<slug:slug>/", include(game_routes)),
    path("judges/", choice.choice_page, name="judges"),
    path("judge/", hand.judge_page, name="judge"),
    path("judge/trick/", trick.trick_page, name="trick"),
    path("rules/", rules.rules_page, name="rules"),
    path("rules/<slug:kind>/", rules.rules_page, name="rules"),
    path("rules/poker/hands/", ranking.hands_page, name="hands"),
    path("manifest.webmanifest", app.manifest, name="manifest"),
    path("service-worker.js", offline.service_worker, name="service-worker"),
    path("offline/", offline.stand_in, name="offline"),
    path("offline/games/", offline.games_to_keep, name="games-to-keep"),
    path("offline/<slug:kind>/", offline.stand_in, name="offline"),
    path("language/", set_language, name="language"),
    path("progress/", progress.progress, name="progress"),
    path("token/", app.token, name="token"),
    path("healthz", app.health, name="health"),
]
