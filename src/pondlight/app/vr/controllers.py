"""A headset's two controllers: where they are, what is pressed, and a pulse back."""

from typing import Any

import xr

from pondlight.core.inputs import Pose

SIDES = ("left", "right")
BUTTONS = ("grip", "trigger", "menu")
PULSE_NANOSECONDS = 40_000_000
# What each kind of controller has for the buttons, under /input. A pair is left, then right.
PROFILES: dict[str, tuple[str | tuple[str, str] | None, ...]] = {
    "khr/simple_controller": ("select/click", None, "menu/click"),
    "oculus/touch_controller": ("squeeze/value", "trigger/value", ("y/click", "b/click")),
    "valve/index_controller": ("squeeze/value", "trigger/click", "b/click"),
    "htc/vive_controller": ("squeeze/click", "trigger/click", "menu/click"),
    "microsoft/motion_controller": ("squeeze/click", "trigger/value", "menu/click"),
}
LOCATED = xr.SPACE_LOCATION_POSITION_VALID_BIT | xr.SPACE_LOCATION_ORIENTATION_VALID_BIT


def pose_of(pose: Any, seconds: float | None = None) -> Pose:
    at, turn = pose.position, pose.orientation
    return Pose(
        (round(at.x, 5), round(at.y, 5), round(at.z, 5)),
        (round(turn.x, 5), round(turn.y, 5), round(turn.z, 5), round(turn.w, 5)),
        seconds,
    )


def locate(space: Any, base: Any, time: int, seconds: float | None = None) -> Pose | None:
    found = xr.locate_space(space, base, time)
    return pose_of(found.pose, seconds) if found.location_flags & LOCATED == LOCATED else None


class Controllers:
    def __init__(self, instance: Any, session: Any) -> None:
        self._instance, self._session = instance, session
        self._hands = {side: self._path(f"/user/hand/{side}") for side in SIDES}
        about = xr.ActionSetCreateInfo("play", "Play")  # not translated
        actions = xr.create_action_set(instance, about)
        kinds = dict.fromkeys(BUTTONS, xr.ActionType.BOOLEAN_INPUT)
        kinds |= {"aim": xr.ActionType.POSE_INPUT, "pulse": xr.ActionType.VIBRATION_OUTPUT}
        self._actions = {name: self._action(actions, name, kind) for name, kind in kinds.items()}
        for profile, inputs in PROFILES.items():
            self._suggest(profile, inputs)
        self._spaces = {
            side: xr.create_action_space(
                session, xr.ActionSpaceCreateInfo(self._actions["aim"], subaction_path=path)
            )
            for side, path in self._hands.items()
        }
        xr.attach_session_action_sets(
            session, xr.SessionActionSetsAttachInfo(action_sets=[actions])
        )
        self._sync = xr.ActionsSyncInfo(active_action_sets=[xr.ActiveActionSet(actions)])
        self._asking = {
            f"{side}.{button}": xr.ActionStateGetInfo(self._actions[button], path)
            for side, path in self._hands.items()
            for button in BUTTONS
        }

    def read(self, base: Any, time: int, seconds: float) -> tuple[dict[str, Pose], frozenset[str]]:
        """Return the poses of those that are tracked, and the buttons that are down."""
        xr.sync_actions(self._session, self._sync)
        poses = {side: locate(space, base, time, seconds) for side, space in self._spaces.items()}
        held = frozenset(
            name
            for name, asking in self._asking.items()
            if xr.get_action_state_boolean(self._session, asking).current_state
        )
        return {side: pose for side, pose in poses.items() if pose}, held

    def pulse(self, side: str, strength: float) -> None:
        xr.apply_haptic_feedback(
            self._session,
            xr.HapticActionInfo(self._actions["pulse"], self._hands[side]),
            xr.HapticVibration(PULSE_NANOSECONDS, xr.FREQUENCY_UNSPECIFIED, strength),
        )

    def _path(self, path: str) -> Any:
        return xr.string_to_path(self._instance, path)

    def _action(self, actions: Any, name: str, kind: Any) -> Any:
        wanted = xr.ActionCreateInfo(
            action_name=name,
            localized_action_name=name.title(),
            action_type=kind,
            subaction_paths=list(self._hands.values()),
        )
        return xr.create_action(actions, wanted)

    def _suggest(self, profile: str, inputs: tuple[str | tuple[str, str] | None, ...]) -> None:
        bindings = []
        for hand, side in enumerate(SIDES):
            paths = {"aim": "input/aim/pose", "pulse": "output/haptic"}
            for button, name in zip(BUTTONS, inputs, strict=True):
                if name:
                    paths[button] = f"input/{name if isinstance(name, str) else name[hand]}"
            bindings += [
                xr.ActionSuggestedBinding(
                    self._actions[it], self._path(f"/user/hand/{side}/{path}")
                )
                for it, path in paths.items()
            ]
        suggestion = xr.InteractionProfileSuggestedBinding(
            interaction_profile=self._path(f"/interaction_profiles/{profile}"),
            suggested_bindings=bindings,
        )
        xr.suggest_interaction_profile_bindings(self._instance, suggestion)
