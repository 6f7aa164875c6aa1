"""Videos and pictures as users really save them, and files that are neither."""

import http.server
import os
import struct
import threading
import zlib
from fractions import Fraction

import av
import cv2
import numpy as np
import pytest
from av.video.reformatter import ColorTrc
from helpers import pondlight
from inputs.vision.clips import add_silence, hands, mouths, write_video
from PIL import Image

from pondlight.core.errors import UserError
from pondlight.inputs.vision.capture.media import measure, read_frames
from pondlight.inputs.vision.capture.media_basics import Length
from pondlight.inputs.vision.tracking.tracker import Tracker


@pytest.fixture(scope="module")
def tracker():
    return Tracker()


@pytest.fixture(scope="module")
def signing(walk):
    return walk[26:29]


@pytest.fixture(scope="module")
def mouth(tracker, signing):
    (found,) = mouths(tracker.track(signing[0], 0.0))
    return found.x, found.y


@pytest.fixture(scope="module")
def noise():
    return list(np.random.default_rng(1).integers(0, 256, (90, 48, 64, 3), np.uint8))


def first_sighting(tracker, path):
    measure(path)
    return tracker.track(next(read_frames(path))[1], 0.0)


def assert_mouth(sighting, place, aspect=4 / 3):
    (found,) = mouths(sighting)
    assert (found.x, found.y) == pytest.approx(place, abs=0.006)
    assert sighting.aspect == pytest.approx(aspect, rel=0.005)


def refusal(path):
    with pytest.raises(UserError) as caught:
        measure(path)
    assert str(path) in str(caught.value)
    return str(caught.value)


def as_hdr(rgb, curve):
    """Encode by the formulas of ITU-R BT.2100, with white at 203 nits as BT.2408 advises."""
    widened = [[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]]
    nits = 203 * (rgb / 255) ** 2.4 @ np.transpose(widened) + 1e-6
    if curve == ColorTrc.SMPTE2084:
        y = (nits / 10_000) ** 0.1593018
        return ((0.8359375 + 18.8515625 * y) / (1 + 18.6875 * y)) ** 78.84375
    light = nits / 1000 * (nits / 1000 @ [[0.2627], [0.678], [0.0593]]) ** (1 / 1.2 - 1)
    bright = 0.17883277 * np.log(np.maximum(12 * light - 0.28466892, 1e-9)) + 0.55991073
    return np.where(light <= 1 / 12, np.sqrt(3 * light), bright)


@pytest.mark.parametrize("curve", [ColorTrc.ARIB_STD_B67, ColorTrc.SMPTE2084], ids=["HLG", "PQ"])
def test_a_phones_hdr_video_has_its_ordinary_colours(tmp_path, signing, curve):
    with av.open(path := tmp_path / "phone.mov", "w") as video:
        # With B-frames, x265 takes the time of a lone frame from uninitialised memory.
        options = {"x265-params": "log-level=none:lossless=1:bframes=0"}
        stream = video.add_stream("libx265", 30, options)
        (stream.height, stream.width, _), stream.pix_fmt = signing[0].shape, "yuv420p10le"
        codec = stream.codec_context
        codec.color_trc, codec.color_primaries, codec.colorspace = curve, 9, 9  # BT.2020
        signal = (as_hdr(signing[0], curve) * 65535).astype(np.uint16)
        frame = av.VideoFrame.from_ndarray(signal, format="rgb48le")
        video.mux(stream.encode(frame.reformat(format="yuv420p10le", dst_colorspace=9)))
        video.mux(stream.encode())
    [(_, rgb)] = read_frames(path)
    assert np.abs(rgb - signing[0].astype(int)).mean() < 3  # with no tone mapping, over 15


@pytest.mark.parametrize("flip", [False, True])
@pytest.mark.parametrize("turns", [0, 1, 2, 3])
def test_a_phones_rotation_tag_is_obeyed(tmp_path, tracker, signing, mouth, turns, flip):
    stored = [np.rot90(rgb[:, ::-1] if flip else rgb, -turns) for rgb in signing]
    path = write_video(
        tmp_path / "phone.mov",
        stored,
        prepare=lambda stream: stream.set_display_rotation(90 * turns, hflip=flip),
    )
    assert_mouth(first_sighting(tracker, path), mouth)


def test_portrait_video(tmp_path, tracker, signing, mouth):
    path = write_video(tmp_path / "tall.mp4", [rgb[:, 185:455] for rgb in signing])
    across = 0.5 + (mouth[0] - 0.5) * 640 / 270
    assert_mouth(first_sighting(tracker, path), (across, mouth[1]), 270 / 480)


def test_4k_video_is_reduced_early(tmp_path, tracker, signing, mouth):
    wide = np.pad(cv2.resize(signing[0], (2880, 2160)), [(0, 0), (480, 480), (0, 0)], "edge")
    path = write_video(tmp_path / "4k.mp4", [wide] * 2)
    assert next(read_frames(path))[1].shape == (720, 1280, 3)
    place = 0.5 + (mouth[0] - 0.5) * 0.75, mouth[1]
    assert_mouth(first_sighting(tracker, path), place, 16 / 9)
    assert_mouth(tracker.track(wide, 0.0), place, 16 / 9)


@pytest.mark.parametrize("lamp", [False, True])
def test_dark_video(tmp_path, tracker, signing, mouth, lamp):
    dark = [rgb // 10 for rgb in signing]
    for rgb in dark if lamp else []:
        rgb[:100, :120] = 255
    sighting = first_sighting(tracker, write_video(tmp_path / "dark.mp4", dark))
    assert_mouth(sighting, mouth)
    assert len(hands(sighting)) == 2


def test_a_phones_hdr_video(tmp_path, tracker, signing, mouth):
    def hybrid_log_gamma(stream):
        codec = stream.codec_context
        codec.color_primaries, codec.color_trc, codec.colorspace = 9, 18, 9

    path = tmp_path / "IMG_0001.MOV"
    write_video(path, signing, codec="libx265", pixels="yuv420p10le", prepare=hybrid_log_gamma)
    assert_mouth(first_sighting(tracker, path), mouth)


def test_a_camcorders_wide_pixels(tmp_path, tracker, signing, mouth):
    def wide_pixels(stream):
        stream.codec_context.sample_aspect_ratio = Fraction(2)

    path = write_video(tmp_path / "dv.mp4", [rgb[:, ::2] for rgb in signing], prepare=wide_pixels)
    assert_mouth(first_sighting(tracker, path), mouth)


@pytest.mark.parametrize("name", ["Zoë à l'école 1.MP4", "take:2.mkv", "100%d.mp4", "鯉.mov"])
def test_awkward_names(tmp_path, monkeypatch, tracker, signing, mouth, name):
    monkeypatch.chdir(tmp_path)
    path = write_video(tmp_path / name, signing).relative_to(tmp_path)
    assert_mouth(first_sighting(tracker, path), mouth)


def sideways(picture, path):
    exif = Image.Exif()
    exif[0x0112] = 6
    picture.rotate(90, expand=True).save(path, exif=exif)


def deep_grey(picture, path):
    Image.fromarray(np.asarray(picture.convert("L"), np.uint16) * 257).save(path)


def with_preview(picture, path):
    picture.save(path, "MPO", save_all=True, append_images=[picture.resize((64, 48))])


SAVES = {
    "sideways.jpg": sideways,
    "grey16.png": deep_grey,
    "grey16.tif": deep_grey,
    "phone.jpg": with_preview,
    "grey.jpg": lambda picture, path: picture.convert("L").save(path),
    "rgba.png": lambda picture, path: picture.convert("RGBA").save(path),
    "cmyk.jpg": lambda picture, path: picture.convert("CMYK").save(path),
    "large.jpg": lambda picture, path: picture.resize((8000, 6000), 2).save(path),
    "misnamed.mp4": lambda picture, path: picture.save(path, "PNG"),
    **{f"plain.{kind}": Image.Image.save for kind in ("gif", "webp", "avif", "bmp")},
}


@pytest.mark.parametrize("name", SAVES)
def test_pictures(tmp_path, tracker, signing, mouth, name):
    SAVES[name](Image.fromarray(signing[0]), tmp_path / name)
    assert measure(tmp_path / name) == Length(None, None)
    assert_mouth(first_sighting(tracker, tmp_path / name), mouth)


def test_an_animated_gif_is_a_video(footage):
    path = footage / "faces" / "head-pose-face-detection-male.gif"
    assert measure(path) == Length(5.16, 62)
    assert [time for time, _ in read_frames(path)][:3] == [0.0, 0.08, 0.17]


def test_times_start_at_zero(footage):
    path = footage / "hands" / "milk.mkv"  # its first frame is stamped 33 ms
    assert measure(path) == Length(1.7, 51)
    assert [time for time, _ in read_frames(path)][:3] == [0.0, 0.034, 0.067]


HEALTHY = {
    "plain.avi": {"codec": "mpeg4"},
    "plain.ts": {},
    "plain.flv": {},
    "plain.wmv": {"codec": "wmv2"},
    "bare.h264": {},
    "long sound.mp4": {"sound": 8},
    "long sound.mkv": {"sound": 8},
    "no duration.webm": {"codec": "libvpx", "options": {"live": "1"}},
    "fragments.mp4": {"options": {"movflags": "frag_keyframe+empty_moov"}},
}


@pytest.mark.parametrize("name", HEALTHY)
def test_healthy_videos_are_read_whole(tmp_path, noise, name):
    path = write_video(tmp_path / name, noise, **HEALTHY[name])
    length = measure(path)
    assert (length.frames, length.seconds) == (90, pytest.approx(3, abs=0.1))
    times = [time for time, _ in read_frames(path)]
    assert times == pytest.approx(np.arange(90) / 30, abs=0.07)


@pytest.mark.parametrize("name", ["screen.mp4", "screen.mkv"])
def test_a_varying_frame_rate_keeps_its_times(tmp_path, noise, name):
    times = [0.0, 0.02, 0.05, 2.0, 2.5, 9.0]
    path = write_video(tmp_path / name, noise[:6], times=times)
    assert measure(path).frames == 6
    assert [time for time, _ in read_frames(path)] == pytest.approx(times)


def test_a_phones_own_trailer_is_not_damage(tmp_path, noise):
    path = write_video(tmp_path / "phone.mp4", noise)
    path.write_bytes(path.read_bytes() + b"\xff\xff\x01\x0aImage_UTC_Data SEFT")
    assert measure(path).frames == 90


CUT = {
    "cut.mkv": {},
    "index last.mp4": {},
    "index first.mp4": {"options": {"movflags": "faststart"}},
    "cut.avi": {"codec": "mpeg4"},
    "cut.wmv": {"codec": "wmv2"},
}


@pytest.mark.parametrize("kept", [0.002, 0.5, 0.98])
@pytest.mark.parametrize("name", CUT)
def test_a_cut_off_video_is_refused(tmp_path, noise, name, kept):
    path = write_video(tmp_path / name, noise, **CUT[name])
    os.truncate(path, int(path.stat().st_size * kept))
    assert "cut off" in refusal(path)


def test_an_mp4_that_is_cut_between_two_frames_is_refused(tmp_path, noise):
    path = write_video(tmp_path / "cut.mp4", noise, **CUT["index first.mp4"])
    with av.open(path) as video:
        os.truncate(path, list(video.demux())[10].pos)
    assert "cut off" in refusal(path)


STREAMED = {
    "camera.ts": {},
    "camcorder.m2ts": {},
    "broadcast.ts": {"codec": "mpeg2video", "sound": 3},
    "disc.mpg": {"codec": "mpeg2video"},
    "browser.webm": {"codec": "libvpx", "options": {"live": "1"}},
    "screen.mkv": {"options": {"live": "1"}},
    "raw.h264": {},
}


@pytest.mark.parametrize("name", STREAMED)
def test_a_stream_that_ends_in_the_middle_of_a_frame_plays_and_says_so(tmp_path, noise, name):
    path = write_video(tmp_path / name, noise, **STREAMED[name])
    size = path.stat().st_size
    assert not measure(path).notice
    for kept in int(0.8 * size) | 1, size // 2 // 188 * 188:  # and between two packets of a TS
        os.truncate(path, kept)
        assert "cut off in the middle of a frame" in measure(path).notice
        assert 20 < len(list(read_frames(path))) < len(noise)


@pytest.mark.parametrize("command", ["track --out a.jsonl", "simulate koi --input"])
def test_the_commands_tell_of_a_cut_off_stream(tmp_path, noise, command):
    path = write_video(tmp_path / "cut.ts", noise[:20])
    os.truncate(path, path.stat().st_size - 1000)
    done = pondlight(*command.split(), path, "--find", "silhouettes", cwd=tmp_path)
    assert done.returncode == 0 and "cut.ts is cut off" in done.stderr


@pytest.mark.parametrize("name", ["cut.mkv", "index first.mp4"])
def test_a_download_whose_end_is_blank_is_no_short_video(tmp_path, noise, name):
    path = write_video(tmp_path / name, noise, **CUT[name])
    size = path.stat().st_size
    os.truncate(path, size // 3)
    os.truncate(path, size)
    with pytest.raises(UserError, match="cut off or damaged"):
        measure(path)
        list(read_frames(path))


@pytest.mark.parametrize("name", ["cut.jpg", "cut.png", "cut.gif", "cut.webp", "cut.avif"])
def test_a_cut_off_picture_is_refused(tmp_path, noise, name):
    first, *rest = map(Image.fromarray, noise[:9])
    first.save(tmp_path / name, **({"append_images": rest} if name == "cut.gif" else {}))
    os.truncate(tmp_path / name, (tmp_path / name).stat().st_size // 2)
    assert "cut off" in refusal(tmp_path / name)


def test_missing_empty_and_folder(tmp_path):
    assert "There is no file" in refusal(tmp_path / "gone.mp4")
    (tmp_path / "empty.mp4").touch()
    assert "is empty" in refusal(tmp_path / "empty.mp4")
    assert "is a folder" in refusal(tmp_path)


@pytest.mark.parametrize("name", ["notes.txt", "notes.mp4", "notes.jpg", "notes"])
def test_text_is_not_a_video(tmp_path, name):
    (tmp_path / name).write_text("Feed the fish.\n" * 2000)
    assert "not a video or a picture" in refusal(tmp_path / name)


@pytest.mark.parametrize(("name", "codec"), [("song.m4a", "aac"), ("song.wav", "pcm_s16le")])
def test_sound_is_not_a_video(tmp_path, name, codec):
    with av.open(str(tmp_path / name), "w") as song:
        add_silence(song, 1, codec)
    assert "sound but no picture" in refusal(tmp_path / name)


def test_a_playlist_is_not_followed(tmp_path, noise):
    requests = []

    class Log(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    write_video(tmp_path / "real.mp4", noise)
    with http.server.HTTPServer(("127.0.0.1", 0), Log) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/a.ts"
        lists = {
            "a.m3u8": f"#EXTM3U\n#EXT-X-TARGETDURATION:3\n#EXTINF:3,\n{address}\n#EXT-X-ENDLIST\n",
            "a.ffconcat": "ffconcat version 1.0\nfile real.mp4\n",
        }
        for name, text in lists.items():
            (tmp_path / name).write_text(text)
            assert "not a video" in refusal(tmp_path / name)
        server.shutdown()
    assert requests == []


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("side", [8400, 12000, 60000])
def test_a_huge_picture_is_refused_from_its_header(tmp_path, side):
    path = tmp_path / "huge.png"
    Image.new("RGB", (1, 1)).save(path)
    data = bytearray(path.read_bytes())
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    path.write_bytes(data)
    assert "limit of 70 megapixels" in refusal(path)
