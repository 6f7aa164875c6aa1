"""The lab's button on the launcher."""

from pondlight.app.menus import Door

LAB = Door("Ecology lab", lambda menus: None)
