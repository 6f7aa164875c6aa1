import pytest

from pondlight.app.clock import MAX_STEPS_PER_FRAME, StepClock
from pondlight.app.window.render_scale import RenderScale


@pytest.mark.parametrize("rate", [11, 30, 60, 144])
def test_any_frame_rate_gives_sixty_steps_a_second(rate):
    clock = StepClock()
    assert sum(clock.steps(1 / rate) for _ in range(10 * rate)) + clock.blend == pytest.approx(600)


def test_a_stall_is_not_made_up():
    clock = StepClock()
    assert [clock.steps(30), clock.steps(0)] == [MAX_STEPS_PER_FRAME, 0]


def settle(scaler, full_size_cost):
    scales = []
    for _ in range(200):
        scaler.observe(full_size_cost * scaler.scale**2)
        scales.append(scaler.scale)
    assert len(set(scales[100:])) == 1  # it does not hunt
    return scales[-1]


def test_the_render_scale_drops_to_half_at_most_and_recovers():
    scaler = RenderScale()
    assert [settle(scaler, cost) for cost in (0.01, 0.04, 1.0, 0.005)] == [1, 0.7, 0.5, 1]


def test_a_scale_that_saves_no_time_is_given_up():
    scaler = RenderScale()
    for _ in range(200):
        scaler.observe(0.04)
    assert scaler.scale == 1
    assert settle(scaler, 0.2) == 0.5
