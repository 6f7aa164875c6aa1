site_name: Pondlight
hooks: [scripts/site_files.py]  # so paths below start at the repository's root
watch: [README.md, CHANGELOG.md, CONTRIBUTING.md, examples]
use_directory_urls: false  # pages can then be read straight from a folder

theme:
  name: readthedocs  # its fonts and scripts are its own
  highlightjs: false  # that would come from another host
  navigation_depth: 2
extra_css: [docs/site.css, code.css]

markdown_extensions:
  - codehilite: { guess_lang: false }

# `mkdocs build --strict` fails on any warning.
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Home: README.md
  - For families: docs/guides/families.md
  - For teachers: docs/guides/teachers.md
  - For venues: docs/guides/venues.md
  - For coders: docs/guides/coders.md
  - docs/install.md
  - docs/languages.md
  - docs/privacy.md
  - Scenes:
      - docs/play/littlefish.md
      - docs/play/tank.md
      - docs/play/koi.md
      - docs/play/frenzy.md
      - docs/play/odd-one-out.md
      - docs/play/dominion.md
      - docs/play/cubed.md
      - docs/play/orbs.md
  - Playing:
      - docs/play/controls.md
      - docs/play/camera.md
      - docs/play/drawings.md
      - docs/play/habitats.md
      - docs/play/phones.md
      - docs/play/voice.md
      - docs/play/sound.md
  - Teaching:
      - docs/teaching/class.md
      - docs/teaching/lessons.md
      - docs/teaching/lab.md
      - docs/teaching/species.md
      - docs/teaching/lab-rules.md
      - docs/teaching/lab-pairs.md
      - docs/teaching/tank-rules.md
  - Venues:
      - docs/venues/exhibit.md
      - docs/venues/staff-page.md
      - docs/venues/sensors.md
      - docs/venues/walls.md
      - docs/venues/video-out.md
      - docs/venues/starting-at-boot.md
  - Coding:
      - docs/coding/sketches.md
      - docs/coding/own-lesson.md
      - docs/coding/orbs-stages.md
      - docs/coding/downloads.md
  - Reference:
      - docs/reference/commands.md
      - docs/reference/settings.md
      - docs/reference/formats.md
      - docs/reference/events.md
      - docs/reference/limits.md
      - docs/reference/scene-rules.md
      - docs/reference/drawings.md
      - docs/reference/experiments.md
      - docs/reference/exhibit.md
      - docs/reference/osc.md
      - docs/reference/library.md
      - docs/reference/flock.md
      - docs/reference/tracking.md
      - docs/reference/voice.md
      - docs/reference/lessons.md
  - The project:
      - docs/about/tested.md
      - docs/about/speed.md
      - docs/about/measurements.md
      - docs/about/architecture.md
      - CHANGELOG.md
      - CONTRIBUTING.md
  - All pages: docs/README.md

not_in_nav: /examples/
