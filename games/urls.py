from django.urls import include, path

from games.views import game, home, judge, links, manage, rules, sheet, sync, table, trick

table_routes = [
    path("", home.table_page, name="table"),
    path("games/", table.history, name="history"),
    path("bin/", table.bin_page, name="bin"),
    path("settings/", table.settings_page, name="table-settings"),
    path("poker/", table.poker_settings, name="poker-settings"),
    path("invite/", links.invite, name="invite"),
    path("invite/<slug:role>/replace/", links.replace, name="replace-link"),
]
game_routes = [
    path("", game.game_page, name="game"),
    path("rounds/<int:number>/", game.round_page, name="round"),
    path("rounds/<int:number>/judge/", judge.round_judge, name="round-judge"),
    path("sheet/", sheet.sheet_page, name="sheet"),
    path("log/", sheet.log_page, name="log"),
    path("taps/", sync.tap, name="tap"),
    path("poll/", sync.poll, name="poll"),
    path("step/", manage.step, name="step"),
    path("seating/", manage.seating, name="seating"),
    path("settings/", manage.settings_page, name="game-settings"),
    path("end/", manage.end, name="end"),
    path("reopen/", manage.reopen, name="reopen"),
    path("rematch/", manage.rematch, name="rematch"),
    path("bin/", manage.move_to_bin, name="move-to-bin"),
    path("restore/", manage.restore, name="restore"),
]
urlpatterns = [
    path("", home.first_page, name="first-page"),
    path("new-table/", home.new_table, name="new-table"),
    path("join/<slug:secret>/", links.join, name="join"),
    path("tables/<slug:slug>/", include(table_routes)),
    path("games/<slug:slug>/", include(game_routes)),
    path("judge/", judge.judge_page, name="judge"),
    path("judge/trick/", trick.trick_page, name="trick"),
    path("rules/", rules.rules_page, name="rules"),
    path("rules/<slug:kind>/", rules.rules_page, name="rules"),
    path("rules/poker/hands/", rules.hands_page, name="hands"),
    path("token/", sync.token, name="token"),
    path("healthz", sync.health, name="health"),
]
