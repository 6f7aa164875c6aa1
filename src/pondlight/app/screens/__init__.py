"""What the window shows over a scene: prompts, the launcher and the menus."""
