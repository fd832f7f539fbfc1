from dataclasses import replace

from scripts.benchmark import presses
from scripts.benchmark.bench import QUICK, Bench


async def test_the_real_bot_and_the_floor_answer_a_mix_of_presses(tmp_path):
    bench = Bench(replace(QUICK, players=4, presses=12, short_quiz=4), tmp_path)
    # A press that makes no move, an unknown request and a logged fault would each raise.
    ((ours, floors),) = await presses.compare(bench, presses.mix)
    assert (ours.presses, floors.presses, ours.uploads) == (12, 12, 0)
    for costs in (ours, floors):
        assert 0 < costs.longest.cpu <= costs.cpu
