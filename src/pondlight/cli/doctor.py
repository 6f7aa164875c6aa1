import typer


def doctor() -> None:
    """Check graphics, cameras, models, saves, sound and pads, and say what to do about each."""
    from pondlight.app.checkup import CHECKS

    findings = []
    for name, check in CHECKS.items():
        findings.append(finding := check())
        typer.echo(f"{name:<9} {'ok' if finding.works else 'missing':<8} {finding.words}")
    if any(finding.fatal for finding in findings):
        raise typer.Exit(1)
