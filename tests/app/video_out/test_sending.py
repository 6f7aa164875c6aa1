import multiprocessing
import socket
import threading
import time
from contextlib import closing

import numpy as np
import pytest
from helpers import refusal
from ports import UDP, free_port
from receivers import newest, receiving

from pondlight.app.video_out import capture, sender
from pondlight.app.video_out.address import video_address
from pondlight.app.video_out.capture import VideoOut, stream_size
from pondlight.gfx import target

QUARTERS = np.array([[[200, 30, 30], [30, 200, 30]], [[30, 30, 200], [240, 240, 240]]])


@pytest.fixture
def picture(gpu, monkeypatch):
    monkeypatch.setattr(capture, "SETTLE_SECONDS", 0)
    layer = gpu.layer((161, 90))
    rows = QUARTERS[::-1].repeat(45, 0).repeat(81, 1)[:, :161] / 255
    layer.write(np.dstack([rows, np.ones((90, 161))]))
    return layer


def send_until(video, picture, condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline, video.fault
        video.send(picture)
        time.sleep(0.01)


def shows_quarters(frames):
    return frames and np.abs(newest(frames)[22::45, 40::80] - QUARTERS).max() < 6


def test_a_receiver_that_is_absent_is_a_fault_until_it_comes(picture, monkeypatch):
    monkeypatch.setattr(target, "SOFTWARE_RENDERERS", ())  # read as a GPU would be
    monkeypatch.setattr(sender, "STUCK", 90)
    address, threads = f"udp://127.0.0.1:{free_port(UDP)}", threading.active_count()
    children = multiprocessing.active_children()
    with closing(VideoOut(video_address(address))) as video:
        send_until(video, picture, lambda: video.fault)
        assert video.take_notice() == f"Nothing is receiving the video at {address}."
        assert not video.take_notice()
        with receiving(address) as frames:
            send_until(video, picture, lambda: shows_quarters(frames) and not video.fault)
            assert (frames[-1].width, frames[-1].height) == (160, 90)
    assert threading.active_count() <= threads
    assert set(multiprocessing.active_children()) <= set(children)


def test_a_server_that_hangs_is_left_for_one_that_works(picture, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as hung:
        place = f"127.0.0.1:{hung.getsockname()[1]}"
        with closing(VideoOut(video_address(f"rtsp://me:secret@{place}/key"))) as video:
            with monkeypatch.context() as hasty:
                hasty.setattr(sender, "STUCK", 0.1)
                hasty.setattr(sender, "RETRY", 0.1)
                send_until(video, picture, lambda: video.fault)
            assert video.fault == f"The receiver at rtsp://{place} is not taking the video."
            hung.close()
            with receiving(f"rtsp://{place}/key") as frames:
                send_until(video, picture, lambda: shows_quarters(frames))


@pytest.mark.parametrize(
    ("size", "sent"),
    [((3552, 1080), (3552, 1080)), ((3840, 2160), (1920, 1080)), ((5185, 1080), (2592, 540))],
)
def test_a_picture_too_large_to_decode_is_sent_smaller(size, sent):
    assert stream_size(size) == sent


def test_play_refuses_an_address_before_it_opens_a_window():
    assert "Give udp://HOST:PORT" in refusal("play", "tank", "--video-out", "5000")
