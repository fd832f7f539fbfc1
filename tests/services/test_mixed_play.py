"""People mix every mode and press whatever anybody was shown, among restarts and deletions."""

import json
import random
import tempfile
from contextlib import suppress
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from cogs import render
from escape.common.errors import Refusal
from escape.rules.games.state import Call
from escape.screens.challenges.panel import PanelAction
from escape.screens.controls import Verb, buttons_in
from escape.services.pipeline.exchange import Edit, Post, Press
from escape.services.wiring import Services
from escape.storage import codec
from escape.storage.database import Database
from tests.support.classes import TEACHER
from tests.support.crews import next_move
from tests.support.modes import BEGIN, publish_riddles
from tests.support.rules import ANN, BEN, Clock, best_input, everywhere, person, run_for

PEOPLE = st.sampled_from([ANN, ANN, BEN, BEN, person(103, "Cat"), TEACHER])
MODES = st.sampled_from(sorted(BEGIN))
RECENT = st.integers(1, 6)


class MixedPlay(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch, self.clock, self.rng = (
            tempfile.TemporaryDirectory(),
            Clock(),
            random.Random(1),
        )
        self.screens = []
        self.open()
        publish_riddles(self.services)

    def open(self):
        self.db = Database(Path(self.scratch.name))
        self.services = Services(self.db, self.clock, self.rng)

    def teardown(self):
        self.db.close()
        self.scratch.cleanup()

    def recent(self, back):
        return self.screens[-min(back, len(self.screens))]

    def see(self, screen):
        render.message(screen)
        if buttons_in(screen.rows):
            self.screens.append(screen)

    def send(self, actor, press):
        with suppress(Refusal):
            if isinstance(reply := self.services.press(actor, press), Edit | Post):
                self.see(reply.screen)

    @initialize(mode=MODES)
    def first(self, mode):
        self.see(BEGIN[mode](self.services))

    @rule(mode=MODES)
    def begin(self, mode):
        with suppress(Refusal):
            self.see(BEGIN[mode](self.services))

    @rule(actor=PEOPLE, back=RECENT, which=st.integers(0, 24))
    def press_a_button(self, actor, back, which):
        screen = self.recent(back)
        button = (buttons := buttons_in(screen.rows))[-1 - which % len(buttons)]
        self.send(
            actor, Press(button.verb, button.target or screen.target, screen.turn, button.value)
        )

    @rule(actor=PEOPLE, back=RECENT, verb=st.sampled_from(Verb))
    def press_what_was_not_offered(self, actor, back, verb):
        self.send(actor, Press(verb, self.recent(back).target, self.recent(back).turn))

    @rule(actor=PEOPLE, back=RECENT, moves=st.integers(1, 12))
    def play_soundly(self, actor, back, moves):
        referee = self.services.referee
        with suppress(Refusal):
            for _ in range(moves):
                record = referee.live.get(self.recent(back).target)
                if record.game.outcome:
                    move = None
                elif crew := referee.modes[record.mode].company(record, actor):
                    move = next_move(record.game, crew.seat)
                else:
                    move = best_input(record.game)
                screen = referee.press(record.id, referee.stamp(record, actor), move, actor)
            self.see(screen)

    @rule()
    def look_at_the_boards_and_the_panel(self):
        for board in self.db.column("SELECT id FROM boards"):
            if work := self.services.boards.to_draw(board):
                assert not work[1].confidential
                self.see(work[1])
        with suppress(Refusal):
            self.see(self.services.teaching.steer(TEACHER, None, PanelAction.STATUS).screen)

    @rule(seconds=st.sampled_from([3, 100, 2500]))
    def wait(self, seconds):
        run_for(self.services, seconds)
        self.services.tidy()

    @rule(seconds=st.sampled_from([0, 5, 3600]))
    def restart(self, seconds):
        self.services.tick(everywhere)
        under_way = "SELECT id FROM games WHERE ended_at IS NULL ORDER BY id"
        before = self.db.column(under_way)
        self.db.close()
        self.clock.now += seconds
        self.open()
        self.services.tick(everywhere)
        assert self.db.column(under_way) == before

    @rule(actor=PEOPLE)
    def delete_data(self, actor):
        self.services.privacy.delete(actor.id)
        kept = json.loads(self.services.privacy.export(actor.id).files[0].data)
        assert [key for key, rows in kept.items() if rows] == ["user_id"]
        assert not self.db.run("SELECT 1 FROM moves WHERE player = ?", (actor.id,))
        assert not self.db.run("SELECT 1 FROM parties WHERE instr(state, ?)", (actor.name,))

    @invariant()
    def memory_and_disk_agree(self):
        referee = self.services.referee
        for game, moves in self.db.run(
            "SELECT id, (SELECT count(*) FROM moves WHERE game = id) FROM games"
        ):
            live, saved = referee.live.get(game), referee.store.load(game)
            assert (live.stamp, codec.dump(live.game)) == (saved.stamp, codec.dump(saved.game))
            assert live.turn == moves
        assert self.db.run("PRAGMA foreign_key_check") == []

    @invariant()
    def nobody_ends_a_game_that_is_not_theirs(self):
        query = "SELECT mode, owner, player FROM moves JOIN games ON id = game"
        for mode, owner, player in self.db.run(
            f"{query} WHERE action = ? AND player", (Call.GIVE_UP.value,)
        ):
            assert self.services.referee.modes[mode].may_give_up
            assert owner in (player, None)  # a shared game is every one of its players'

    @invariant()
    def no_game_outlives_its_event_and_no_result_comes_early(self):
        assert not self.db.run(
            "SELECT 1 FROM games WHERE ended_at IS NULL AND (id IN (SELECT game FROM results)"
            " OR event IN (SELECT id FROM parties WHERE wakes_at IS NULL)"
            " OR event IN (SELECT id FROM challenges WHERE NOT open))"
        )


TestMixedPlay = MixedPlay.TestCase
TestMixedPlay.settings = settings(
    max_examples=40,
    stateful_step_count=40,
    derandomize=True,
    database=None,
    phases=[Phase.generate],  # shrinking a failure takes minutes
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
